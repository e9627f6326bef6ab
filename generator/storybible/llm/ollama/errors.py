"""The ways in which asking a model goes wrong."""

from storybible.errors import StoryBibleError


class UnavailableError(StoryBibleError):
    """There is no server, or it lacks the model. No other question will fare better."""


class OutOfMemoryError(UnavailableError):
    """The model does not fit in the computer's memory, so even a retry is pointless."""


class ModelError(StoryBibleError):
    """One question got no usable answer. This is never the same as an answer of "nothing"."""

    def __init__(self, problem: str, *, remedy: str = "Run the command again to retry.") -> None:
        super().__init__(problem, remedy=remedy)


class RefusedError(ModelError):
    """The server rejects the request itself, so sending it again is pointless."""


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
    """The model was told not to think, and used up its reply on thinking."""
