"""Builds a route's beat sheet: picks its key passages, then labels, describes and scores them."""

import heapq
from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import dataclass

from storybible.arcs.grammar import MAX_BEATS, ArcMoment, BeatType
from storybible.arcs.pacing.curves import Curve, CurveStep
from storybible.arcs.pacing.location import is_set_in
from storybible.arcs.pacing.ratings import MAX_TENSION
from storybible.arcs.pacing.route_beats import labels_of, score_of
from storybible.arcs.sheets.guidance import pacing_of, tone_of
from storybible.arcs.sheets.model import Beat, BeatSheet, CastMember
from storybible.bible.model import Bible, Fact
from storybible.bible.scenes import Scenes
from storybible.cache.model import FactType
from storybible.names.model import Kind
from storybible.story.model import Story
from storybible.wording import counted, listed

MAX_FACTS_IN_A_BEAT = 3
MAX_CAST = 12
# In points of tension: for each event in a passage, and for its distance from the beats already picked.
FACT_BONUS = 0.25
COVERAGE_BONUS = 4

PassageDescriber = Callable[[Sequence[str]], str]


@dataclass(frozen=True)
class Outline:
    """A curve's beat sheet, and the position of each beat among the curve's steps."""

    positions: tuple[int, ...]
    sheet: BeatSheet


@dataclass(frozen=True)
class _StepContents:
    """The bible's entries for one step. Names are sorted most mentioned first; `lasting` is keyed by fact id."""

    cast: tuple[str, ...]
    named: tuple[str, ...]
    places: tuple[str, ...]
    events: tuple[Fact, ...]
    lasting: dict[str, Fact]


class RouteSheetBuilder:
    """`describe` gives a beat's text, from the passages that are shown in it."""

    def __init__(
        self, story: Story, bible: Bible, scenes: Scenes, variance_divisor: float, describe: PassageDescriber
    ) -> None:
        self._describe, self._scenes = describe, scenes
        self._story, self._bible, self._variance_divisor = story, bible, variance_divisor
        self._contents: dict[str, _StepContents] = {}

    def outline(self, curve: Curve) -> Outline:
        assert curve.peak is not None, "A route with no ratings has no beat sheet"
        positions = self._pick_beats(curve, curve.peak)
        moments = {
            at: ArcMoment(step.name, step.tension / MAX_TENSION, frozenset(self._contents_of(step).cast))
            for at in positions
            if (step := curve.steps[at]).tension is not None
        }
        labels = dict(zip(moments, labels_of([moment.tension for moment in moments.values()]), strict=True))
        beats = self._beats(curve, positions, _label_unrated(positions, labels))
        present = Counter(name for beat in beats for name in beat.cast)
        places = Counter(beat.place for beat in beats if beat.place)
        sheet = BeatSheet(
            id=curve.name,
            title=curve.name,
            beats=beats,
            score=score_of(list(moments.values()), self._variance_divisor),
            protagonist=next((name for name, _ in present.most_common(1)), ""),
            cast=tuple(
                CastMember(name, name, f"in {count} of {counted(len(beats), 'beat')}")
                for name, count in present.most_common(MAX_CAST)
            ),
            setting=listed(place for place, _ in places.most_common(MAX_CAST)),
            time_span=f"{counted(curve.words, 'word')} in {counted(len(curve.steps), 'passage')}",
        )
        return Outline(positions, sheet)

    def _pick_beats(self, curve: Curve, peak: int) -> tuple[int, ...]:
        """Simplify the curve as Douglas-Peucker does: keep its ends and peak, then add the furthest points."""
        count = len(curve.steps)
        if count <= MAX_BEATS:
            return tuple(range(count))
        heights = curve.heights
        events = [min(len(self._contents_of(step).events), MAX_FACTS_IN_A_BEAT) for step in curve.steps]

        def best_between(left: int, right: int) -> list[tuple[float, int, int, int]]:
            low, high = (curve.rated.get(at, curve.rated.get(left + right - at, 0.0)) for at in (left, right))
            best, most = None, -1.0
            for at in range(left + 1, right):
                height = heights[at]
                on_line = low + (high - low) * (at - left) / (right - left)
                deviation = 0 if height is None else 1 + abs(height - on_line)
                coverage = 2 * (at - left if at - left < right - at else right - at) / count
                if (worth := deviation + FACT_BONUS * events[at] + COVERAGE_BONUS * coverage) > most:
                    best, most = at, worth
            return [] if best is None else [(-most, best, left, right)]

        kept = {0, peak, count - 1}
        queue = sorted(best_between(0, peak) + best_between(peak, count - 1))
        while len(kept) < MAX_BEATS:
            _, at, left, right = heapq.heappop(queue)
            kept.add(at)
            for candidate in best_between(left, at) + best_between(at, right):
                heapq.heappush(queue, candidate)
        return tuple(sorted(kept))

    def _beats(self, curve: Curve, positions: Sequence[int], labels: Sequence[BeatType]) -> tuple[Beat, ...]:
        beats: list[Beat] = []
        met: set[str] = set()
        told: set[str] = set()
        read = 0
        for at, label in zip(positions, labels, strict=True):
            for earlier in map(self._contents_of, curve.steps[read:at]):
                met.update(earlier.named)
                told.update(earlier.lasting)
            read, step = at, curve.steps[at]
            contents = self._contents_of(step)
            tension = None if step.tension is None else step.tension / MAX_TENSION
            untold = [fact.statement for key, fact in contents.lasting.items() if key not in told]
            news = untold[:MAX_FACTS_IN_A_BEAT]
            if newcomers := [name for name in contents.named[:MAX_CAST] if name not in met]:
                news.insert(0, f"First hears of {listed(newcomers)}.")
            events = (fact.statement for fact in contents.events[:MAX_FACTS_IN_A_BEAT])
            previous = beats[-1].tension if beats else None
            beats.append(
                Beat(
                    type=label,
                    id=step.name,
                    description=self._describe(step.shown) or step.name,
                    tension=tension,
                    place=contents.places[0] if contents.places else "",
                    cast=contents.cast[:MAX_CAST],
                    irony=" ".join(news),
                    changes=(*events, *self._choice(curve, at)),
                    tone=tone_of(label, tension),
                    pacing=pacing_of(label, tension, previous, is_last=at == positions[-1]),
                )
            )
        return tuple(beats)

    def _choice(self, curve: Curve, at: int) -> tuple[str, ...]:
        links = [link for name in curve.steps[at].shown for link in self._story.passages[name].links]
        onward = {link.target: link.label for link in reversed(links) if link.kind != "include"}
        label = onward.get(curve.steps[at + 1].name) if len(onward) > 1 and curve.steps[at + 1 :] else None
        return (f"The reader chooses “{label}”.".replace(".”.", ".”"),) if label else ()

    def _contents_of(self, step: CurveStep) -> _StepContents:
        if step.name not in self._contents:
            bible = self._bible
            counts = Counter(mention.name for name in step.shown for mention in bible.mentions.get(name, ()))
            named = [bible.entities[name] for name, _ in counts.most_common()]
            shown = [self._story.passages[name] for name in step.shown]
            facts = [f for name in step.shown for f in bible.told_in(name) if f.is_trusted]
            there = dict.fromkeys(who for name in step.shown for who in self._scenes.cast.get(name, ()))
            self._contents[step.name] = _StepContents(
                tuple(sorted(there, key=lambda who: -counts[who])),
                tuple(entity.name for entity in named if entity.kind is Kind.CHARACTER),
                tuple(e.name for e in named if e.kind is Kind.PLACE and is_set_in(shown, e, bible)),
                tuple(fact for fact in facts if fact.type is FactType.EVENT),
                {fact.id: fact for fact in facts if fact.type.is_lasting},
            )
        return self._contents[step.name]


def _label_unrated(positions: Sequence[int], labels: dict[int, BeatType]) -> list[BeatType]:
    """Give an unrated beat the phase of the beat before it, so that it never decides the arc's shape."""
    successor = {BeatType.TURNING_POINT: BeatType.CONSEQUENCE, BeatType.ESCALATION: BeatType.COMPLICATION}
    filled: list[BeatType] = []
    for at in positions:
        previous = filled[-1] if filled else BeatType.SETUP
        filled.append(labels.get(at) or successor.get(previous, previous))
    return filled
