"""Editor's notes on pacing. Routes share a note only if its text is identical for them."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from itertools import pairwise
from statistics import fmean, median_high

from storybible.arcs.pacing.curves import Curve, CurveStep
from storybible.grouping import grouped
from storybible.routes.queries import Routes
from storybible.wording import counted

TENSE = 6  # An ending at this tension or more needs an aftermath.
FLAT_RANGE = 1
MIN_FLAT_PASSAGES = 4
MIN_FLAT_SHARE = 0.25
LONG_IN_WORDS = 2000
EARLY_SHARE = 1 / 3
MIN_RATED_AFTER_PEAK = 2
MIN_FALL_AFTER_PEAK = 1
SHORT_SHARE = 0.25
MIN_SIBLING_PASSAGES = 3
MIN_SIBLING_WORDS = 200


@dataclass(frozen=True)
class PacingNote:
    """A remark on the pacing at `passage`, and the routes (`curves`) on which it applies."""

    code: str
    title: str
    passage: str
    message: str
    curves: tuple[Curve, ...] = ()


def notes_on(curves: Sequence[Curve], routes: Routes, steps: Mapping[str, CurveStep]) -> list[PacingNote]:
    checks = (_early_peak, _no_aftermath, _flat_stretches)
    found = grouped((note, curve) for check in checks for curve in curves for note in check(curve))
    short = dict(_short_branches(routes, steps)) if routes.is_complete else {}
    through = grouped((move, c) for c in curves for move in short.keys() & pairwise(s.name for s in c.steps))
    return [
        *(replace(note, curves=tuple(shown_on)) for note, shown_on in found.items()),
        *(replace(note, curves=tuple(through.get(move, ()))) for move, note in short.items()),
    ]


def _early_peak(curve: Curve) -> Iterator[PacingNote]:
    if curve.peak is None:
        return
    height = curve.rated[curve.peak]
    last = max(at for at, tension in curve.rated.items() if tension > height - MIN_FALL_AFTER_PEAK)
    later = [tension for at, tension in curve.rated.items() if at > last]
    step = curve.steps[curve.peak]
    midpoint = curve.words_read[last] - curve.steps[last].words / 2
    # Any of the unrated passages could be the real peak.
    is_mostly_rated = 2 * len(later) >= len(curve.steps) - last - 1
    if len(later) >= MIN_RATED_AFTER_PEAK and is_mostly_rated and midpoint < EARLY_SHARE * curve.words:
        yield PacingNote(
            "early-peak",
            "The peak comes too early",
            step.name,
            f"“{step.name}” reaches {height:g} in the first third of the route, and nothing after it rises above "
            f"{max(later):g}. Hold something back, or raise the stakes nearer the end.",
        )


def _no_aftermath(curve: Curve) -> Iterator[PacingNote]:
    last = curve.steps[-1]
    if curve.has_ending and len(curve.rated) > 1 and (last.tension or 0) >= max(TENSE, *curve.rated.values()):
        yield PacingNote(
            "no-aftermath",
            "An ending with no aftermath",
            last.name,
            f"“{last.name}” stops at the height of the tension, {last.tension:g}. Unless the shock is the point, "
            "give the reader a quieter passage in which to see what it cost.",
        )


def _flat_stretches(curve: Curve) -> Iterator[PacingNote]:
    start, rated = 0, curve.rated
    while start < len(curve.steps):
        end, low = start, rated.get(start, 0)
        high = low
        while end in rated and high - FLAT_RANGE <= rated[end] <= low + FLAT_RANGE:
            end, low, high = end + 1, min(low, rated[end]), max(high, rated[end])
        if end - start < MIN_FLAT_PASSAGES:
            start += 1
            continue
        stretch, start = curve.steps[start:end], end
        words = sum(step.words for step in stretch)
        if words >= min(LONG_IN_WORDS, MIN_FLAT_SHARE * curve.words):
            level = f"at {low:g}" if low == high else f"between {low:g} and {high:g}"
            yield PacingNote(
                "flat-stretch",
                "A long flat stretch",
                stretch[0].name,
                f"From “{stretch[0].name}” to “{stretch[-1].name}” the tension stays {level} for "
                f"{counted(len(stretch), 'passage')} and {counted(words, 'word')}. "
                "Cut some of it, or let something turn.",
            )


def _short_branches(
    routes: Routes, steps: Mapping[str, CurveStep]
) -> Iterator[tuple[tuple[str, str], PacingNote]]:
    """Yield (edge, note) for each choice that leaves far fewer words to read, on average, than its siblings."""
    words: dict[str, float] = {}
    passages: dict[str, float] = {}
    forks = []
    for stage in reversed(routes.stages):
        # In reverse topological order, `words` holds only later stages, which excludes edges within a loop.
        exits = {name: [link for link in routes.moves_from(name) if link.target in words] for name in stage}
        forks += [(name, links) for name, links in exits.items() if len(links) > 1]
        onward = [link.target for links in exits.values() for link in links]
        for sizes, own in ((words, sum(steps[name].words for name in stage)), (passages, len(stage))):
            sizes.update(dict.fromkeys(stage, own + fmean([sizes[target] for target in onward] or [0])))
    for name, links in reversed(forks):
        ranked = sorted((link.target for link in links), key=words.__getitem__)
        for link in links:
            sibling = ranked[median_high(range(1, len(ranked)))]
            is_substantial = passages[sibling] >= MIN_SIBLING_PASSAGES or words[sibling] >= MIN_SIBLING_WORDS
            if is_substantial and words[link.target] < SHORT_SHARE * words[sibling]:
                message = (
                    f"A reader who goes from “{name}” to “{link.target}” has about "
                    f"{counted(round(words[link.target]), 'word')} left, against {round(words[sibling]):,} by way of "
                    f"“{sibling}”. It may feel like a wrong answer: give it more room, or let it rejoin the story."
                )
                title = "A branch far shorter than its siblings"
                yield (name, link.target), PacingNote("short-branch", title, link.target, message)
