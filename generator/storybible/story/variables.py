"""Where each story variable is set and read."""

from collections.abc import Iterable
from dataclasses import dataclass, field, replace

from storybible.story.model import Passage, Story

PassageLine = tuple[Passage, int]


@dataclass(frozen=True)
class Variable:
    name: str
    set_at: list[PassageLine] = field(default_factory=list)
    read_at: list[PassageLine] = field(default_factory=list)


def story_variables(story: Story, order: Iterable[str] | None = None) -> list[Variable]:
    """List the variables, each with its places in the given order of passages, or else in the source's."""
    found: dict[str, Variable] = {}
    for passage in (*(story.passages[name] for name in order or story.passages), *story.scripts):
        for use in passage.variables:
            variable = found.setdefault(use.name, Variable(use.name))
            home = replace(passage, file=use.file) if use.file else passage
            (variable.set_at if use.is_set else variable.read_at).append((home, use.line))
    return sorted(found.values(), key=lambda variable: (variable.name.casefold(), variable.name))
