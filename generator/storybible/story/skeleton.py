"""A story without its prose, files and line numbers. This is all that `play` and `routes` can see of one.

It is immutable and compares by value, so it is their cache key too: an edit that leaves it equal replays nothing.
"""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any, NamedTuple

from storybible.story.model import LinkKind, Passage, Role, Story
from storybible.story.script.frozen import FrozenCode, freeze, thaw
from storybible.story.script.ir import ExecutionModel, Node, Program


class LinkSkeleton(NamedTuple):
    target: str
    kind: LinkKind
    label: str
    condition: str | None = None


class PassageSkeleton(NamedTuple):
    name: str
    tags: tuple[str, ...]
    role: Role
    links: tuple[LinkSkeleton, ...]
    variables: tuple[str, ...]
    returns: bool
    ends: bool
    parts: tuple[str, ...]


@dataclass(frozen=True)
class Skeleton:
    """The fields are as in `Story`. The code is thawed on first use, so a cache hit never pays for that."""

    start: str | None
    menu: tuple[str, ...]
    entries: tuple[str, ...]
    execution: ExecutionModel
    passage_list: tuple[PassageSkeleton, ...]
    scripts: tuple[PassageSkeleton, ...]
    code: FrozenCode

    @cached_property
    def passages(self) -> Mapping[str, PassageSkeleton]:
        return {passage.name: passage for passage in self.passage_list}

    @cached_property
    def program(self) -> Program:
        return Program(**self._thawed[0][0])

    @cached_property
    def passage_code(self) -> Mapping[str, Sequence[Node] | None]:
        """Each passage's `script`."""
        return dict(zip(self.passages, self._thawed[0][1], strict=True))

    @cached_property
    def node_numbers(self) -> Mapping[Node, int]:
        """For each node of this code, the index of its original in the list that `skeleton_of` returns."""
        return {node: number for number, node in enumerate(self._thawed[1])}

    @cached_property
    def _thawed(self) -> tuple[Any, list[Any]]:
        return thaw(self.code)


def skeleton_of(story: Story, *, with_text: bool = False) -> tuple[Skeleton, list[Any]]:
    """Return a story's skeleton, and the story's own nodes, which have their lines."""
    scripted = [passage.script for passage in story.passages.values()]
    code, nodes = freeze((vars(story.program), scripted), with_text=with_text)
    passages, scripts = tuple(map(_strip, story.passages.values())), tuple(map(_strip, story.scripts))
    execution = story.program.execution
    return Skeleton(story.start, story.menu, story.entries, execution, passages, scripts, code), nodes


def _strip(passage: Passage) -> PassageSkeleton:
    links = tuple(
        [LinkSkeleton(link.target, link.kind, link.label, link.condition) for link in passage.links]
    )
    variables = tuple([use.name for use in passage.variables])
    return PassageSkeleton(
        passage.name,
        passage.tags,
        passage.role,
        links,
        variables,
        passage.returns,
        passage.ends,
        passage.parts,
    )
