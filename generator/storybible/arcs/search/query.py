"""Search queries and arc ids. An id encodes its query, so the search can be repeated from the id alone."""

import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, replace
from typing import get_args

from storybible.arcs.grammar import MAX_BEATS, MIN_BEATS
from storybible.arcs.score import DEFAULT_VARIANCE_DIVISOR
from storybible.settings import Genre, Options
from storybible.simulation.events.run import Run

USUAL_LENGTHS = (8, 15)
MAX_RESULTS = 20

_DIRECTIONS = {0: "", 1: "-up", -1: "-down"}
_ID_ENDING = re.compile(
    rf"(?:-(?P<low>\d\d?)to(?P<high>\d\d?))?(?:-(?P<genre>{'|'.join(get_args(Genre))}))?"
    r"(?:-on-(?P<theme>.+?)(?P<direction>-up|-down)?)?(?:-(?P<rank>[1-9]\d?))?"
)


@dataclass(frozen=True)
class Query:
    """What to search for.

    Attributes:
        lengths: The minimum and maximum beats. None means `USUAL_LENGTHS`, or shorter if those give no arc.
        theme: An axis, such as `truth_deception`, that the arc must move along.
        direction: 1 for towards the axis's first word, -1 for its second, 0 for either.
    """

    lengths: tuple[int, int] | None = None
    genre: str = "default"
    theme: str | None = None
    direction: int = 0
    variance_divisor: float = DEFAULT_VARIANCE_DIVISOR

    @classmethod
    def usual(cls, options: Options) -> "Query":
        return cls(genre=options.genre, variance_divisor=options.variance_divisor)

    def lean(self, themes: Mapping[str, float]) -> float:
        """Return an event's shift along the query's theme, positive in the wanted direction."""
        shift = themes.get(self.theme or "", 0.0)
        return shift * self.direction if self.direction else abs(shift)


def id_part(name: str) -> str:
    return "-".join(re.findall(r"\w+", name)) or "arc"


def arc_id(run: Run, protagonist: str, rank: int, query: Query, usual: Query) -> str:
    return "".join(
        (
            _stem(run, protagonist),
            "-{}to{}".format(*query.lengths) if query.lengths else "",
            f"-{query.genre}" if query.genre != usual.genre else "",
            f"-on-{query.theme}{_DIRECTIONS[query.direction]}" if query.theme else "",
            f"-{rank}" if rank > 1 else "",
        )
    )


def parse_arc_id(run: Run, given: str, usual: Query) -> Iterator[tuple[str, int, Query]]:
    """Yield each (protagonist, rank, query) that an id could encode, longest protagonist id first."""
    for protagonist in sorted(run.agents, key=len, reverse=True):
        stem = _stem(run, protagonist)
        if not given.startswith(stem) or not (parts := _ID_ENDING.fullmatch(given, len(stem))):
            continue
        lengths = (int(parts["low"]), int(parts["high"])) if parts["low"] else None
        rank = int(parts["rank"] or 1)
        if rank <= MAX_RESULTS and (not lengths or MIN_BEATS <= lengths[0] <= lengths[1] <= MAX_BEATS):
            direction = next(key for key, word in _DIRECTIONS.items() if word == (parts["direction"] or ""))
            query = replace(usual, lengths=lengths, theme=parts["theme"], direction=direction)
            yield protagonist, rank, replace(query, genre=parts["genre"] or usual.genre)


def _stem(run: Run, protagonist: str) -> str:
    return f"{id_part(run.name)}-{id_part(protagonist)}"
