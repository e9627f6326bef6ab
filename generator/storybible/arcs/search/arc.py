"""`Arc`, a selection of a run's events. Validates a selection made by hand, and suggests how to mend it."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from storybible.arcs.classifier import classify
from storybible.arcs.describer import EventDescriber
from storybible.arcs.grammar import MAX_BEATS, ArcMoment, BeatType, Violation, most_present, violations
from storybible.errors import StoryBibleError
from storybible.memo import memoize
from storybible.simulation.events.run import Run
from storybible.simulation.events.tension import tension_in
from storybible.wording import did_you_mean, listed

MAX_SUGGESTIONS = 3
MAX_TRIED = 150
NEARBY = 400


@dataclass(frozen=True)
class Arc:
    """A valid arc. `positions` index its run's events; `title` is the author's, if they gave one."""

    id: str
    protagonist: str
    positions: tuple[int, ...]
    genre: str
    title: str = ""
    is_pinned: bool = False


@dataclass(frozen=True)
class Rejection:
    """Why a selection is not an arc. `event_ids` are the events that `suggestions` propose to add."""

    protagonist: str
    violations: tuple[Violation, ...]
    suggestions: tuple[str, ...]
    event_ids: tuple[str, ...] = ()


@memoize
def moments_of(run: Run, genre: str) -> tuple[ArcMoment, ...]:
    return tuple(
        ArcMoment(
            id=event.id,
            tension=tension_in(genre, event),
            cast=frozenset(event.cast),
            kind=event.type,
            causes=frozenset(event.causal_links),
            time=event.sim_time,
            significance=event.metrics.significance or 0.0,
            irony=event.metrics.irony or 0.0,
            themes=event.metrics.thematic_shift,
            collapses_irony=event.collapses_irony,
        )
        for event in run.events
    )


def find_character(run: Run, given: str) -> str:
    """Return the id of a character, given their id, their name or one word of it."""
    wanted = given.strip().casefold()
    for matches in (
        [key for key in run.agents if key == given],
        [key for key, agent in run.agents.items() if wanted in (key.casefold(), agent.name.casefold())],
        [key for key, agent in run.agents.items() if wanted in agent.name.casefold().split()],
    ):
        if len(matches) == 1:
            return matches[0]
    raise StoryBibleError(
        f"“{given}” is not one character of the run “{run.name}”.{did_you_mean(given, run.agents)}",
        remedy=f"Choose from {listed(run.agents, 'or')}.",
    )


def find_events(run: Run, ids: Sequence[str]) -> tuple[int, ...]:
    """Return the positions of events, in the order in which they happened."""
    for given in ids:
        if given in run.position:
            continue
        for event in run.events:
            seen = (event.content_metadata or {}).get("witnesses")
            if isinstance(seen, list) and any(
                isinstance(w, dict) and w.get("observed_event") == given for w in seen
            ):
                raise StoryBibleError(
                    f"“{given}” is a passing glance, which counts as part of “{event.id}”.",
                    remedy="Choose that event, or leave it out.",
                )
        raise StoryBibleError(
            f"The run “{run.name}” has no event “{given}”.{did_you_mean(given, run.position)}",
            remedy="The run's page lists its events with their ids.",
        )
    return tuple(sorted({run.position[given] for given in ids}))


def validate_arc(run: Run, positions: Sequence[int], genre: str, protagonist: str | None) -> str | Rejection:
    """Return the protagonist of a selection if it is a valid arc, and otherwise what is wrong with it."""
    adviser = _ArcAdviser(run, moments_of(run, genre), protagonist)
    lead = protagonist or most_present([adviser.moments[at] for at in positions])[0]
    if not (broken := adviser.broken(positions)):
        return lead
    describer = EventDescriber(run)
    removals = adviser.removals(positions, broken)
    advice = [f"Leave out {run.events[at].id}: {describer.sentence(at)}" for at in removals]
    if len(positions) >= MAX_BEATS:
        return Rejection(lead, tuple(broken), tuple(advice))
    additions = list(adviser.additions(positions, broken, lead))
    advice[:0] = [f"Add {run.events[at].id}, {why}: {describer.sentence(at)}" for at, why in additions]
    return Rejection(lead, tuple(broken), tuple(advice), tuple(run.events[at].id for at, _ in additions))


@dataclass(frozen=True)
class _ArcAdviser:
    run: Run
    moments: Sequence[ArcMoment]
    protagonist: str | None

    def broken(self, positions: Sequence[int]) -> list[Violation]:
        chosen = [self.moments[at] for at in positions]
        return violations(
            chosen,
            classify(chosen),
            protagonist=self.protagonist,
            total_time=self.run.total_time,
            name_of=self.run.name_of,
        )

    def removals(self, positions: Sequence[int], broken: Sequence[Violation]) -> list[int]:
        """Return the least significant events of an overlong arc, or one whose removal makes it valid."""
        by_significance = sorted(positions, key=lambda at: self.moments[at].significance)
        if len(positions) > MAX_BEATS:
            return by_significance[: min(len(positions) - MAX_BEATS, MAX_BEATS)]
        if all(violation.rule not in ("connection", "protagonist") for violation in broken):
            return []
        return [cut for cut in by_significance if not self.broken([at for at in positions if at != cut])][:1]

    def additions(
        self, positions: Sequence[int], broken: Sequence[Violation], lead: str
    ) -> Iterator[tuple[int, str]]:
        """For each violation, yield the (event, reason) pairs whose addition leaves the fewest violations."""
        taken = set(positions)
        for violation in broken if positions else ():
            candidates, why = self._candidates(positions, violation, lead)
            untried = sorted(
                (at for at in candidates if at not in taken), key=lambda at: -self.moments[at].significance
            )
            remaining = {at: self.broken(sorted([*positions, at])) for at in untried[:MAX_TRIED]}
            count = sum(each.rule == violation.rule for each in broken)
            mending = [
                at for at in remaining if sum(each.rule == violation.rule for each in remaining[at]) < count
            ]
            for at in sorted(mending or remaining, key=lambda at: len(remaining[at]))[:MAX_SUGGESTIONS]:
                taken.add(at)
                yield at, why if remaining[at] else f"{why} (this alone completes the arc)"

    def _candidates(
        self, positions: Sequence[int], violation: Violation, lead: str
    ) -> tuple[Sequence[int], str]:
        first, last = positions[0], positions[-1]
        before = range(max(0, first - NEARBY), first)
        after = range(last + 1, min(len(self.moments), last + NEARBY))
        beats = classify([self.moments[at] for at in positions])
        turn = positions[beats.index(BeatType.TURNING_POINT)]
        if violation.rule == "connection" and violation.at:
            start, end = (self.moments[at] for at in positions[violation.at - 1 : violation.at + 1])
            between = range(positions[violation.at - 1] + 1, positions[violation.at])
            causes = sorted(self.run.position[cause] for cause in end.causes if cause in self.run.position)
            bridges = [at for at in between if self.moments[at].cast & end.cast]
            earlier = [at for at in causes if at < positions[violation.at]]
            return [*earlier, *bridges], f"to bridge {start.id} and {end.id}"
        if violation.rule == "consequence":
            return after, "to show what follows"
        if violation.rule == "setup":
            return before, "to set the scene"
        if violation.rule == "development":
            return range(before.start, turn), "to build towards the turning point"
        own = [at for at, moment in enumerate(self.moments) if lead in moment.cast]
        if violation.rule == "span":
            return [at for at in own if not first <= at <= last], "to cover more time"
        return own, f"to give {self.run.name_of(lead)} more of the story"
