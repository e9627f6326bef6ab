"""The client's errors. An `UnavailableError` ends a whole run, and a `ModelError` fails one request."""

from storybible.errors import StoryBibleError


class UnavailableError(StoryBibleError):
    """There is no server, or it lacks the model."""


class OutOfMemoryError(UnavailableError):
    """The model does not fit in memory. Not retried."""


class ModelError(StoryBibleError):
    """A request got no usable reply. Callers must not treat this as an empty answer."""

    def __init__(self, problem: str, *, remedy: str = "Run the command again to retry.") -> None:
        super().__init__(problem, remedy=remedy)


class RefusedError(ModelError):
    """The server rejected the request itself. Not retried."""


class TooLongError(RefusedError):
    def __init__(self) -> None:
        super().__init__(
            "The text is longer than the model can read at once.",
            remedy="Choose a model with a larger context with --model.",
        )


class CutOffError(ModelError):
    def __init__(self) -> None:
        super().__init__("The model's reply was cut off.")


class UnaskedThinkingError(CutOffError):
    """The model spent its token limit on thinking. The client retries with room for that."""
