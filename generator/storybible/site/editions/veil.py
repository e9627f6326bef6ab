"""The veil: text that is published, but shown only after a click. It covers endings and deaths."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from functools import cached_property

from storybible.cache.model import FactType
from storybible.continuity.heuristics import deaths
from storybible.continuity.state.changes import ALIVE
from storybible.continuity.statements import Statement
from storybible.formats.registry import is_linear
from storybible.grouping import grouped
from storybible.names.model import Kind
from storybible.project import Project
from storybible.site.editions.bible_filter import with_filtered_bible
from storybible.site.editions.masking import blanked
from storybible.site.editions.simulations import visible_simulations
from storybible.site.editions.spoiler_detector import SpoilerDetector
from storybible.text.lexicon import FUNCTION_WORDS
from storybible.text.words import words


@dataclass(frozen=True)
class Veil:
    """Passages whose pages are behind a click.

    Attributes:
        endings: The endings, and all that comes only after them.
        deaths: Other passages that tell of a death, each with the offset at which the veil starts.
        untitled: Those of either kind whose titles and URLs are hidden too.
    """

    endings: frozenset[str] = frozenset()
    deaths: dict[str, int] = field(default_factory=dict)
    untitled: frozenset[str] = frozenset()

    @cached_property
    def passages(self) -> frozenset[str]:
        return self.endings.union(self.deaths)

    def title_of(self, passage: str) -> str:
        if passage not in self.untitled:
            return passage
        return "an ending" if passage in self.endings else "a turn in the story"


def veil_of(project: Project) -> Veil:
    story, routes = project.story, project.routes
    if not (story and routes):
        return Veil()
    endings = routes.only_through(routes.endings)
    # A death on the first screen is the story's premise.
    exempt = endings.union(*map(routes.shown_with, routes.starts[:1]))
    titles = grouped((word, name) for name in story.passages for word in words(name))

    def titles_naming(who: str) -> set[str]:
        return {name for word in words(who) if word not in FUNCTION_WORDS for name in titles.get(word, ())}

    starts: dict[str, int] = {}
    untitled, scenes = set(endings), defaultdict[str, set[str]](set)
    for who, statement in _deaths(project):
        if (name := statement.passage) in story.passages and name not in exempt:
            paragraph = story.passages[name].prose.rfind("\n", 0, statement.start) + 1
            starts[name] = min(paragraph, starts.get(name, paragraph))
            # Players never see a passage's name, but a book's readers have its list of contents.
            if not is_linear(story) or deaths.may_tell_of_a_death(name) or name in titles_naming(who):
                untitled.add(name)
            scenes[who].add(name)
    for who, where in scenes.items():
        # “Wenna's Funeral” gives away the death before it.
        if titled := titles_naming(who) - where - exempt:
            aftermath = titled & routes.only_through(where)
            starts |= dict.fromkeys(aftermath, 0)
            untitled |= aftermath
    return Veil(endings, starts, frozenset(untitled))


def without_veiled_text(project: Project, veil: Veil) -> Project:
    """Blank the veiled text and rebuild the bible. The passages stay, so routes still lead through them."""
    story, routes = project.story, project.routes
    if not (story and routes):
        return project
    passages = dict(story.passages)
    for name in veil.endings:
        passages[name] = replace(passages[name], prose="", conditionals=(), cues=(), label_spans=(), tags=())
    for name, start in veil.deaths.items():
        passages[name] = blanked(passages[name], [(start, len(passages[name].prose))])
    visible = replace(story, passages=passages)
    detector = SpoilerDetector(project.bible, story, visible, veil.endings)
    project = with_filtered_bible(project, visible, routes, veil.endings, detector)
    summaries = {n: line for n, line in project.bible.summaries.items() if n not in veil.deaths}
    project = replace(project, bible=replace(project.bible, summaries=summaries))
    return replace(project, simulations=visible_simulations(project, detector.names_a_secret))


def _deaths(project: Project) -> Iterator[tuple[str, Statement]]:
    """Yield (character, statement). Unlike the continuity checks, this accepts hearsay and unstructured facts."""
    statements = project.continuity.statements
    for statement in statements.with_attributes:
        fact = statement.fact
        if fact and fact.type is not FactType.HISTORY and (fact.attribute, fact.value) == (ALIVE, "no"):
            yield fact.subject or "", statement
    for statement in statements.select(deaths.may_tell_of_a_death):
        if not (statement.fact and statement.fact.type is FactType.HISTORY):
            dead = deaths.likely_deaths_in(statement)
            yield from ((who, statement) for who in dead if project.bible.kind_of(who) is Kind.CHARACTER)
