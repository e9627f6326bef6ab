"""The facade over this package. Each analysis runs when it is first needed."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from functools import cached_property

from storybible.bible.canon import Canon
from storybible.bible.model import Bible
from storybible.bible.scenes import Scenes
from storybible.cache.model import Verdict
from storybible.continuity.against_notes import against_notes
from storybible.continuity.conflicts import all_clashes, conflicts
from storybible.continuity.details import CharacterDetail, details_by_name
from storybible.continuity.excerpts import Excerpts
from storybible.continuity.intended import TwoSidedFinding
from storybible.continuity.introductions import missed_introductions
from storybible.continuity.misnamings import misnamings
from storybible.continuity.misspellings import name_typos
from storybible.continuity.pair_queries import PairQueries
from storybible.continuity.passage_dates import PassageDates, date_story
from storybible.continuity.state.changes import find_changes, find_preconditions, judged_changes
from storybible.continuity.state.fates import Fates
from storybible.continuity.state.tracker import StateTracker
from storybible.continuity.state.violations import violated_preconditions
from storybible.continuity.statements import Statements
from storybible.continuity.time.backwards import backward_steps
from storybible.continuity.time.weekdays import weekday_clashes, wrong_weekdays
from storybible.continuity.told_changes import ToldChanges
from storybible.routes.queries import Routes
from storybible.story.model import Story


@dataclass(frozen=True)
class Continuity:
    story: Story | None
    routes: Routes | None
    bible: Bible
    canon: Canon
    verdicts: Mapping[str, Verdict]

    @cached_property
    def dating(self) -> PassageDates:
        return date_story(self.story, self.bible, self.canon)

    @cached_property
    def statements(self) -> Statements:
        return Statements(self.story, self.bible, self.dating)

    @cached_property
    def meetings(self) -> PairQueries:
        return PairQueries(self.story, self.routes, self.dating, ToldChanges(self.story, self.bible))

    @cached_property
    def standings(self) -> StateTracker | None:
        if self.routes is None:
            return None
        return StateTracker(
            self.routes, find_changes(self.statements, self.bible, self.dating), self.meetings
        )

    @cached_property
    def scenes(self) -> Scenes:
        return Scenes(self.story, self.bible)

    @cached_property
    def excerpts(self) -> Excerpts:
        return Excerpts(self.story, self.routes, self.bible)

    @cached_property
    def details(self) -> Mapping[str, list[CharacterDetail]]:
        return details_by_name(self.statements)

    @cached_property
    def fates(self) -> Fates | None:
        if not (self.story and self.routes and self.routes.is_complete and self.standings):
            return None
        return Fates(self.story, self.routes, self.bible, self.scenes, self.standings)

    def findings(self) -> Iterator[TwoSidedFinding]:
        clashes = [
            *all_clashes(self.statements, self.verdicts),
            *weekday_clashes(self.statements, self.meetings),
        ]
        yield from conflicts(clashes, self.meetings)
        yield from wrong_weekdays(self.statements)
        yield from against_notes(self.statements, self.bible)
        if self.story and self.routes and self.standings:
            changes = [*self.standings.changes, *judged_changes(self.statements, self.bible, self.verdicts)]
            needs = find_preconditions(self.statements, changes, self.verdicts)
            yield from violated_preconditions(needs, changes, self.routes, self.meetings)
            yield from backward_steps(self.story, self.routes, self.dating)
            yield from name_typos(self.story, self.bible)
            yield from misnamings(self.story, self.bible)
            yield from missed_introductions(self.story, self.routes, self.bible)
