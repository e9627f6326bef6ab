"""Where each story variable is set and read."""

from collections.abc import Iterable
from dataclasses import dataclass, field, replace

from storybible.story.model import Passage, Story

PassageLine = tuple[Passage, int]


@dataclass(frozen=True)
class StoryVariable:
    name: str
    set_at: list[PassageLine] = field(default_factory=list)
    read_at: list[PassageLine] = field(default_factory=list)


def story_variables(story: Story, order: Iterable[str] | None = None) -> list[StoryVariable]:
    """List the variables by name. Their uses follow the given order of passages, or else the source's."""
    found: dict[str, StoryVariable] = {}
    for passage in (*(story.passages[name] for name in order or story.passages), *story.scripts):
        for use in passage.variables:
            variable = found.setdefault(use.name, StoryVariable(use.name))
            home = replace(passage, file=use.file) if use.file else passage
            (variable.set_at if use.is_set else variable.read_at).append((home, use.line))
    return sorted(found.values(), key=lambda variable: (variable.name.casefold(), variable.name))
