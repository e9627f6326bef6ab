"""Example routes: the way with the fewest choices, and among those the fewest passages."""

import heapq
from collections.abc import Collection, Sequence
from itertools import count

from storybible.story.graph import Graph

_CHOICE_COST = 10**6
_INTERRUPTION_COST = 10**12

_State = tuple[str, int]
"""A screen, and how many of the goals have been met on reaching it."""


def find_way(
    graph: Graph, goals: Sequence[Collection[str]], avoiding: Collection[str] = ()
) -> tuple[str, ...] | None:
    """Go from a start to one screen of each goal in turn."""
    came_from: dict[_State, _State | None] = {}
    tie = count()
    queue: list[tuple[int, int, str, int, _State | None]] = [(0, next(tie), s, 0, None) for s in graph.starts]
    while queue:
        cost, _, screen, met, previous = heapq.heappop(queue)
        while met < len(goals) and screen in goals[met]:
            met += 1
        state = (screen, met)
        if state in came_from or screen in avoiding:
            continue
        came_from[state] = previous
        if met == len(goals):
            return _retrace(came_from, state)
        moves = graph.moves[screen]
        step = 1 + _CHOICE_COST * (len(moves.keys() - graph.interruptions) > 1)
        for target in moves:
            if (target, met) not in came_from:
                extra = _INTERRUPTION_COST if target in graph.interruptions else 0
                heapq.heappush(queue, (cost + step + extra, next(tie), target, met, state))
    return None


def _retrace(came_from: dict[_State, _State | None], last: _State) -> tuple[str, ...]:
    way = []
    state: _State | None = last
    while state:
        way.append(state[0])
        state = came_from[state]
    return tuple(reversed(way))
