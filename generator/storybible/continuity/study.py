"""All that is worked out about a story's continuity, each part when it is first wanted."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from functools import cached_property

from storybible.bible.canon import Canon
from storybible.bible.model import Bible
from storybible.bible.scenes import Scenes
from storybible.cache.model import Verdict
from storybible.continuity.conflicts import all_clashes, conflicts
from storybible.continuity.dating import Dating, date_story
from storybible.continuity.details import Detail, details_by_name
from storybible.continuity.excerpts import Excerpts
from storybible.continuity.intended import TwoSidedFinding
from storybible.continuity.introductions import early_names
from storybible.continuity.meetings import Meetings
from storybible.continuity.misspellings import name_typos
from storybible.continuity.standing.changes import changes_in, needs_in
from storybible.continuity.standing.fates import Fates
from storybible.continuity.standing.findings import unmet_needs
from storybible.continuity.standing.following import Standings
from storybible.continuity.statements import Statements
from storybible.continuity.time.backwards import backward_steps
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
    def dating(self) -> Dating:
        return date_story(self.story, self.bible, self.canon)

    @cached_property
    def statements(self) -> Statements:
        return Statements(self.story, self.bible, self.dating)

    @cached_property
    def meetings(self) -> Meetings:
        return Meetings(self.story, self.routes, self.dating)

    @cached_property
    def standings(self) -> Standings | None:
        if self.routes is None:
            return None
        return Standings(self.routes, changes_in(self.statements, self.bible, self.dating), self.meetings)

    @cached_property
    def scenes(self) -> Scenes:
        return Scenes(self.story, self.bible)

    @cached_property
    def excerpts(self) -> Excerpts:
        return Excerpts(self.story, self.routes, self.bible)

    @cached_property
    def details(self) -> Mapping[str, list[Detail]]:
        return details_by_name(self.statements)

    @cached_property
    def fates(self) -> Fates | None:
        if not (self.story and self.routes and self.routes.is_complete and self.standings):
            return None
        return Fates(self.story, self.routes, self.bible, self.scenes, self.standings)

    def findings(self) -> Iterator[TwoSidedFinding]:
        yield from conflicts(all_clashes(self.statements, self.verdicts), self.meetings)
        if self.story and self.routes and self.standings:
            needs = needs_in(
                self.statements, {death.track.who for death in self.standings.deaths}, self.verdicts
            )
            yield from unmet_needs(needs, self.standings, self.routes, self.meetings)
            yield from backward_steps(self.story, self.routes, self.dating)
            yield from name_typos(self.story, self.bible)
            yield from early_names(self.story, self.routes, self.bible)
