"""Example routes: the way with the fewest choices, and among those the fewest passages.

networkx could search these, but importing it was measured to add 0.2 seconds to every build.
"""

import heapq
from collections.abc import Collection, Iterator, Mapping, Sequence
from itertools import count

from storybible.routes.network import Network
from storybible.story.traversal import way_to

_CHOICE_COST = 10**6
_INTERRUPTION_COST = 10**12

_State = tuple[str, int]
"""A screen, and how many of the goals have been met on reaching it."""


def find_way(
    graph: Network,
    stage_of: Mapping[str, int],
    goals: Sequence[Collection[str]],
    avoiding: Collection[str] = (),
) -> tuple[str, ...] | None:
    """Go from a start to one screen of each goal in turn."""
    last_chance = [max(map(stage_of.__getitem__, goal), default=-1) for goal in goals]
    came_from: dict[_State, _State] = {}
    tie = count()
    queue: list[tuple[int, int, str, int, _State]] = [(0, next(tie), s, 0, ("", 0)) for s in graph.starts]
    while queue:
        cost, _, screen, met, previous = heapq.heappop(queue)
        while met < len(goals) and screen in goals[met]:
            met += 1
        state = (screen, met)
        if state in came_from or screen in avoiding:
            continue
        came_from[state] = previous
        if met == len(goals):
            return tuple(name for name, _ in way_to(state, came_from)[1:])
        for target, step in _steps(graph, screen):
            if (target, met) not in came_from and stage_of[target] <= last_chance[met]:
                heapq.heappush(queue, (cost + step, next(tie), target, met, state))
    return None


def branches(graph: Network, trunk: Sequence[str]) -> dict[str, str]:
    """For each screen off the route `trunk`, give the one before it on a way that leaves `trunk` late."""
    before: dict[str, str] = {}
    reached = {*trunk, *graph.starts}
    tie = count()
    for root in (*reversed(trunk), *graph.starts):
        queue = [(0, next(tie), root, root)]
        while queue:
            cost, _, screen, previous = heapq.heappop(queue)
            if cost and screen in reached:
                continue
            if cost:
                reached.add(screen)
                before[screen] = previous
            for target, step in _steps(graph, screen):
                heapq.heappush(queue, (cost + step, next(tie), target, screen))
    return before


def _steps(graph: Network, screen: str) -> Iterator[tuple[str, int]]:
    moves = graph.moves[screen]
    step = 1 + _CHOICE_COST * (len(moves.keys() - graph.interruptions) > 1)
    for target in moves:
        yield target, step + _INTERRUPTION_COST * (target in graph.interruptions)
