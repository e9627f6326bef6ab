"""What a scan may know about the rest of the story."""

from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple


class FixedText(NamedTuple):
    """What a variable or a template prints however the story is played, and the passages that set it."""

    name: str
    text: str
    setters: tuple[str, ...]


@dataclass(frozen=True)
class StoryContext:
    """Hashable, as it is part of the key under which a scan is cached.

    Attributes:
        passages: Passage names. Read them through `PassageScanner.is_passage`, as not all are here.
        functions: The functions that the story's JavaScript defines.
        containers: SugarCube's container widgets, which show what is between their tags.
        block_containers: Those that show it in a block element, in lower case.
        speech_widgets: The widgets that show a name and then what they are given, each with that name.
        booleans: The variables that are set to true or false.
        misspelt_macros: Undefined macros that are typos, and so are known to do nothing.
    """

    passages: frozenset[str] = frozenset()
    functions: frozenset[str] = frozenset()
    containers: frozenset[str] = frozenset()
    block_containers: frozenset[str] = frozenset()
    speech_widgets: frozenset[tuple[str, str]] = frozenset()
    has_templates: bool = False
    fixed_texts: frozenset[FixedText] = frozenset()
    booleans: frozenset[str] = frozenset()
    misspelt_macros: frozenset[str] = frozenset()

    @cached_property
    def texts(self) -> dict[str, FixedText]:
        return {fixed.name: fixed for fixed in self.fixed_texts}

    @cached_property
    def speakers(self) -> dict[str, str]:
        return dict(self.speech_widgets)
