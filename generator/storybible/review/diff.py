"""Compares two versions of a project: its names, facts, passages and reachability."""

from collections.abc import Callable, Hashable, Iterable, Iterator, Mapping
from dataclasses import dataclass
from typing import Any

from rapidfuzz import fuzz

from storybible.bible.model import Entity, Fact
from storybible.errors import shown_path
from storybible.findings.model import Quote
from storybible.grouping import grouped
from storybible.play.play import Reachability
from storybible.project import Project
from storybible.review.snapshot import ProjectSnapshot, project_at
from storybible.wording import counted, listed, number, some

# Out of 100. Two statements this similar, from one passage, count as one fact reworded.
MIN_SIMILARITY = 65
FACT, PASSAGE, ENDING = "fact", "passage", "ending"


@dataclass(frozen=True)
class Change:
    """A fact, name or passage that was added, removed or changed.

    Attributes:
        kind: "fact", "passage", "ending", "character", "place" or "thing".
        text: The statement or name: the new one, except for a removal.
        details: For one that changed, phrases that say how.
    """

    kind: str
    text: str
    subject: str | None = None
    quote: Quote | None = None
    details: tuple[str, ...] = ()

    def as_json(self) -> dict[str, Any]:
        quote = self.quote
        return {
            "kind": self.kind,
            "text": self.text,
            "subject": self.subject,
            "details": list(self.details),
            "quote": quote and quote.text,
            "passage": quote and quote.passage,
            "file": quote and quote.file and shown_path(quote.file),
            "line": quote and quote.line,
        }


@dataclass(frozen=True)
class DiffSection:
    added: tuple[Change, ...] = ()
    removed: tuple[Change, ...] = ()
    changed: tuple[Change, ...] = ()

    def as_json(self) -> dict[str, Any]:
        return {key: [change.as_json() for change in changes] for key, changes in vars(self).items()}


@dataclass(frozen=True)
class ProjectDiff:
    """The whole diff.

    Attributes:
        bible: Names and facts.
        routes: The number of routes before and after.
        cut_off: The passages that have become unreachable, endings first.
    """

    revision: str
    earlier: ProjectSnapshot
    bible: DiffSection
    passages: DiffSection
    routes: tuple[int, int]
    cut_off: tuple[Change, ...] = ()

    @property
    def groups(self) -> dict[str, tuple[Change, ...]]:
        """Everything that differs, under headings."""
        groups = {
            "Cut off from readers": self.cut_off,
            "Gained": self.bible.added,
            "Lost": self.bible.removed,
            "Changed": self.bible.changed,
            "New passages": self.passages.added,
            "Passages removed": self.passages.removed,
            "Passages edited": self.passages.changed,
        }
        return {title: changes for title, changes in groups.items() if changes}

    @property
    def summary(self) -> str:
        verbs = {"gained": self.bible.added, "lost": self.bible.removed, "changed": self.bible.changed}
        said = "; ".join(f"{verb} {_tally(changes)}" for verb, changes in verbs.items() if changes)
        sentences = [f"The bible {said}." if said else "The bible's names and facts are the same."]
        then, now = self.routes
        if then and now and then != now:
            sentences.append(f"The story had {counted(then, 'route')}, and now has {number(now)}.")
        if endings := [change.text for change in self.cut_off if change.kind == ENDING]:
            sentences.append(f"No reader can now reach the ending{'s' * bool(endings[1:])} {some(endings)}.")
        return " ".join([*sentences, *self.earlier.notes])


def changes_since(project: Project, revision: str = "HEAD") -> ProjectDiff:
    """Compare the files as they are now with a revision. Raises `GitError` if there is no such thing."""
    return changes_between(project_at(project, revision), project, revision)


def changes_between(earlier: ProjectSnapshot, project: Project, revision: str) -> ProjectDiff:
    """Compare two versions. `revision` is what to call the earlier one."""
    then = earlier.project
    passages, renamed = _diff_passages(then, project)
    names = _diff_names(then.bible.entities, project.bible.entities, project)
    facts = _diff_facts(then, project, renamed)
    bible = DiffSection(
        names.added + facts.added, names.removed + facts.removed, names.changed + facts.changed
    )
    routes = (_count_routes(then), _count_routes(project))
    return ProjectDiff(revision, earlier, bible, passages, routes, _cut_off(then, project, renamed))


def _cut_off(then: Project, now: Project, renamed: Mapping[str, str]) -> tuple[Change, ...]:
    if not (then.routes and now.routes and now.story):
        return ()
    endings, found = set(then.routes.endings), []
    for was in filter(then.routes.reachable.__contains__, then.routes.order):
        name = renamed.get(was, was)
        is_out_of_reach = name in now.story.passages and now.routes.answer(name) is Reachability.NO
        if is_out_of_reach and then.routes.answer(was) is not Reachability.NO:
            found.append(Change(ENDING if was in endings else PASSAGE, name))
    return tuple(sorted(found, key=lambda change: change.kind != ENDING))


def _count_routes(project: Project) -> int:
    return project.routes.total if project.routes else 0


def _tally(changes: tuple[Change, ...]) -> str:
    facts = sum(change.kind == FACT for change in changes)
    return listed(counted(n, noun) for n, noun in ((len(changes) - facts, "name"), (facts, FACT)) if n)


def _diff_passages(then: Project, now: Project) -> tuple[DiffSection, dict[str, str]]:
    """Compare passages, and also return the new name of each one that was renamed."""
    old, new = (project.story.passages if project.story else {} for project in (then, now))
    gone = {passage.source: name for name, passage in old.items() if name not in new}
    renamed = {gone.pop(p.source): name for name, p in new.items() if name not in old and p.source in gone}
    changed = [Change(PASSAGE, name, details=(f"was called “{was}”",)) for was, name in renamed.items()]
    changed += [
        Change(PASSAGE, name)
        for name, passage in new.items()
        if name in old and (old[name].source, old[name].tags) != (passage.source, passage.tags)
    ]
    kept = {*old, *renamed.values()}
    added = tuple(Change(PASSAGE, name) for name in new if name not in kept)
    removed = tuple(Change(PASSAGE, name) for name in old if name not in new and name not in renamed)
    return DiffSection(added, removed, tuple(changed)), renamed


def _diff_names(old: Mapping[str, Entity], new: Mapping[str, Entity], now: Project) -> DiffSection:
    removed, changed, kept = [], [], set()
    for name, was in old.items():
        successor = now.bible.find(name)
        if successor is None:
            removed.append(Change(was.kind.value, name))
            continue
        kept.add(successor.name)
        if successor.name != name and successor.name in old:
            changed.append(Change(successor.kind.value, successor.name, details=(f"now takes in “{name}”",)))
        elif details := tuple(_entity_details(was, successor, old)):
            changed.append(Change(successor.kind.value, successor.name, details=details))
    added = tuple(Change(entity.kind.value, name) for name, entity in new.items() if name not in kept)
    return DiffSection(added, tuple(removed), tuple(changed))


def _entity_details(was: Entity, now: Entity, old: Mapping[str, Entity]) -> Iterator[str]:
    if was.name.casefold() != now.name.casefold():
        yield f"was listed as “{was.name}”"
    if was.kind is not now.kind:
        yield f"was a {was.kind}"
    if gained := [f"“{alias}”" for alias in now.aliases if alias not in was.aliases and alias not in old]:
        yield f"now also called {listed(gained)}"
    if lost := [f"“{alias}”" for alias in was.aliases if alias not in (now.name, *now.aliases)]:
        yield f"no longer called {listed(lost, 'or')}"
    if was.summary != now.summary:
        yield "has a new summary" if now.summary else "has no summary now"


def _diff_facts(then: Project, now: Project, renamed: Mapping[str, str]) -> DiffSection:
    def subject(fact: Fact) -> str | None:
        entity = now.bible.find(fact.subject or "")
        return entity.name if entity else fact.subject

    def told_in(fact: Fact) -> list[str]:
        return [renamed.get(passage, passage) for passage in fact.passages]

    old, new = dict(enumerate(then.bible.facts)), dict(enumerate(now.bible.facts))
    pairs = [
        *_pop_matches(old, new, lambda fact: [fact.id]),
        *_pop_matches(old, new, lambda fact: [fact.statement]),
        *_pop_matches(old, new, lambda fact: [(subject(fact), passage) for passage in told_in(fact)]),
    ]
    changed = [
        _fact_change(fact, details=details)
        for was, fact in pairs
        if (details := tuple(_fact_details(was, fact, subject(was), told_in(was))))
    ]
    removed = tuple(_fact_change(fact, is_gone=True) for fact in old.values())
    return DiffSection(tuple(map(_fact_change, new.values())), removed, tuple(changed))


def _pop_matches(
    old: dict[int, Fact], new: dict[int, Fact], keys: Callable[[Fact], Iterable[Hashable]]
) -> list[tuple[Fact, Fact]]:
    """Greedily pair old and new facts that share a key, most similar first, and remove them from both."""
    old_by_key = grouped((key, index) for index, fact in old.items() for key in keys(fact))
    candidates = sorted(
        (-_similarity(old[was], fact), index, was)
        for index, fact in new.items()
        for key in keys(fact)
        for was in old_by_key.get(key, ())
    )
    return [
        (old.pop(was), new.pop(index))
        for negated_similarity, index, was in candidates
        if -negated_similarity >= MIN_SIMILARITY and was in old and index in new
    ]


def _similarity(one: Fact, other: Fact) -> float:
    """Ignore the subject, which would make any two short statements about it look alike."""
    if one.statement == other.statement:
        return 100
    return fuzz.ratio(*(fact.statement.removeprefix(fact.subject or "") for fact in (one, other)))


def _fact_details(was: Fact, now: Fact, subject: str | None, told_in: list[str]) -> Iterator[str]:
    if was.statement != now.statement:
        yield f"was “{was.statement}”"
    if subject != now.subject:
        yield f"was about {was.subject or 'the world'}"
    if was.category is not now.category:
        yield f"was a {was.category} and is now a {now.category}"
    if gained := [f"“{passage}”" for passage in now.passages if passage not in told_in]:
        yield f"now told in {listed(gained)}"
    if lost := [f"“{passage}”" for passage in told_in if passage not in now.passages]:
        yield f"no longer told in {listed(lost, 'or')}"
    if was.verified and not now.verified:
        yield "its quote is no longer in the story"


def _fact_change(fact: Fact, *, details: tuple[str, ...] = (), is_gone: bool = False) -> Change:
    quote = None
    if fact.evidence:
        first = fact.evidence[0]
        quote = Quote(first.quote, first.passage or "", *(() if is_gone else (first.file, first.line)))
    return Change(FACT, fact.statement, fact.subject, quote, details)
