"""A simple layered layout for machines without Graphviz: each box goes under the mean of its parents."""

from collections.abc import Mapping, Sequence
from statistics import fmean

from storybible.grouping import grouped

Point = tuple[int, int]


def centres_in_rows(
    sizes: Mapping[str, Point], row: Mapping[str, int], arrows: Sequence[tuple[str, str]], gaps: Point
) -> dict[str, Point]:
    """Return each box's centre, counted from the top left. `gaps` are those within a row and between rows."""
    above = grouped((target, source) for source, target in arrows if row[source] < row[target])
    across: dict[str, float] = {}
    down: dict[str, int] = {}
    top = 0
    for _, names in sorted(grouped((row[name], name) for name in sizes).items()):
        wanted = {name: fmean([across[source] for source in above.get(name, ())] or [0]) for name in names}
        edge = float("-inf")
        for name in sorted(names, key=wanted.__getitem__):
            across[name] = max(wanted[name], edge + gaps[0] + sizes[name][0] / 2)
            edge = across[name] + sizes[name][0] / 2
        # Resolving overlaps only pushes boxes to the right, so shift the row back.
        pushed = fmean(across[name] - wanted[name] for name in names)
        height = max(sizes[name][1] for name in names)
        for name in names:
            across[name], down[name] = across[name] - pushed, top + height // 2
        top += height + gaps[1]
    left = min(across[name] - sizes[name][0] / 2 for name in sizes)
    return {name: (round(across[name] - left), down[name]) for name in sizes}
