"""For each story variable, the values that it can hold and the text and choices that it opens."""

from collections.abc import Iterator
from dataclasses import dataclass

from storybible.grouping import grouped
from storybible.play.play import Reachability
from storybible.routes.queries import Routes
from storybible.story.model import Passage, Story
from storybible.story.script.conditions import described
from storybible.story.script.ir import STEP, shown_path, variables_in
from storybible.story.script.values import UNKNOWN
from storybible.structure.dead_branches import targets_in

LONGEST_EXCERPT = 110
MAX_PARTS = 12


@dataclass(frozen=True)
class GatedContent:
    """Text or a choice behind a condition. `routes` counts those that show it, if that is known."""

    passage: str
    condition: str
    words: str
    targets: list[str]
    is_never_shown: bool
    routes: int | None


def gated_content(story: Story, routes: Routes) -> dict[str, list[GatedContent]]:
    """For each variable, the text and choices whose conditions read it."""
    return grouped(pair for name in routes.order for pair in _gated_in(story.passages[name], story, routes))


def possible_values(routes: Routes, names: list[str]) -> dict[str, list[tuple[str, str]]]:
    """Describe each variable's values as (member, text), with a row for each known member of a compound one."""
    known = sorted(path for path, value in routes.play.held.items() if STEP in path and value is not UNKNOWN)
    parts = grouped((path.partition(STEP)[0], path) for path in known)
    return {
        name: [
            (shown_path(path.partition(STEP)[2]), routes.play.values_of(path))
            for path in parts.get(name, [name])[:MAX_PARTS]
        ]
        for name in names
    }


def _gated_in(passage: Passage, story: Story, routes: Routes) -> Iterator[tuple[str, GatedContent]]:
    for spot, branch, _ in routes.play.branches_in(passage.name):
        stretch, test = passage.stretch_of(branch), passage.whole_test(branch)
        words = (
            " ".join(passage.prose[stretch.start : stretch.end][: 2 * LONGEST_EXCERPT].split())
            if stretch
            else ""
        )
        if len(words) > LONGEST_EXCERPT:
            words = words[:LONGEST_EXCERPT].rsplit(" ", 1)[0] + "…"
        targets = sorted(target for target in targets_in(branch) if target and target in story.passages)
        if described(test) and (targets or any(map(str.isalnum, words))):
            count = routes.texts.count([spot]) if routes.is_complete else None
            is_dead = routes.play.answer(spot) is Reachability.NO
            gated = GatedContent(passage.name, described(test), words, targets, is_dead, count)
            names = dict.fromkeys(variable.name for variable in variables_in(test))
            yield from ((name, gated) for name in names)
