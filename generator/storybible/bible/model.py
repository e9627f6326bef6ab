"""The bible's types: entities, facts and evidence."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from enum import StrEnum
from functools import cached_property
from pathlib import Path
from typing import NamedTuple

from storybible.cache.model import FactType
from storybible.findings.model import Finding
from storybible.grouping import grouped
from storybible.names.model import Kind, Tie
from storybible.names.slips import Slip
from storybible.story.model import Cue
from storybible.story.notes import Note
from storybible.story.script.ir import Spot
from storybible.text.words import NameMention, folded


class Category(StrEnum):
    CONSTANT = "constant"
    VARIABLE = "variable"


class QuoteStatus(StrEnum):
    VERIFIED = "verified"
    UNVERIFIED = "unverified"
    """The quote is not in the story."""
    UNCHECKED = "unchecked"
    """There is no story to search."""


class Evidence(NamedTuple):
    """A quote. If verified, it is `prose[start:end]` of its passage, and has a file and a line.

    `said_by` is None for narration. For speech it names the speaker, or is empty if that is not known.
    """

    quote: str
    passage: str | None
    standing: QuoteStatus
    start: int = 0
    end: int = 0
    file: Path | None = None
    line: int | None = None
    condition: str | None = None
    said_by: str | None = None
    spot: Spot | None = None


class Fact(NamedTuple):
    """One thing that the story says.

    Attributes:
        id: Stable while the subject and the statement stay the same.
        subject: An entity's name, or None for a fact about the world.
        statement: A whole sentence, which names its subject.
        passages: Where it is told, in story order.
        related: The other entity in a relationship.
        routes: How many routes tell it, if that can be counted.
        condition: For a variable, the choice or the condition that leads to it.
        zero_action: An event on the default route.
        stale: Its passage has changed since it was read.
        by_author: Added or corrected in the canon file.
        attribute: With `value`, the fact in a form for programs: "age" and "nineteen", or "sister of" and "Odo".
        when: The date of its scene, if the statement gives it.
        formerly: Earlier wordings, which the canon file's selectors still match.
        is_imported: An older tool stored it, and no model has checked it against its quote.
        is_loose: It is imported, and its quotes share few of its words.
        worded_in: If it was merged from duplicates, the passages that gave this exact wording.
    """

    id: str
    subject: str | None
    statement: str
    type: FactType
    evidence: tuple[Evidence, ...] = ()
    passages: tuple[str, ...] = ()
    related: str | None = None
    category: Category = Category.CONSTANT
    routes: int | None = None
    condition: str | None = None
    zero_action: bool = False
    stale: bool = False
    by_author: bool = False
    attribute: str | None = None
    value: str | None = None
    formerly: tuple[str, ...] = ()
    when: str | None = None
    is_imported: bool = False
    is_loose: bool = False
    worded_in: tuple[str, ...] = ()

    @property
    def is_trusted(self) -> bool:
        return self.by_author or (bool(self.verified) and not self.is_loose)

    @property
    def only_repeats_its_quote(self) -> bool:
        """Whether the statement adds nothing to its quote. A clause cut from a quote does, unless it is imported."""
        quote = folded(self.evidence[0].quote) if self.evidence else ""
        return folded(self.statement) == quote or (self.is_imported and folded(self.statement) in quote)

    def shares_its_quote(self, other: "Fact | None") -> bool:
        """Whether one quote, printed under both statements, is all the evidence that either has."""
        if not (other and len(self.evidence) == len(other.evidence) == 1 and self.evidence[0].quote):
            return False
        return self.evidence == other.evidence and not (
            self.only_repeats_its_quote or other.only_repeats_its_quote
        )

    @property
    def said_by(self) -> str | None:
        """The speaker, if all its evidence is dialogue. Empty if the speaker is unknown, or there are several."""
        speakers = {evidence.said_by for evidence in self.evidence}
        return None if None in speakers or not speakers else speakers.pop() if len(speakers) == 1 else ""

    @property
    def verified(self) -> tuple[Evidence, ...]:
        return tuple([e for e in self.evidence if e.standing is QuoteStatus.VERIFIED])


@dataclass(frozen=True)
class Entity:
    name: str
    kind: Kind
    aliases: tuple[str, ...] = ()
    passages: tuple[str, ...] = ()
    summary: str | None = None
    pronoun: str = ""


class DoubtfulJoin(NamedTuple):
    """`name` may be another name for `other`, who is named more."""

    name: str
    other: str
    tie: Tie


@dataclass(frozen=True)
class Candidate:
    """A possible name, which gets no page until the author or a model confirms it.

    `meant` is the name that it probably misspells. `is_a_label` means that it is a link's label or a passage's name.
    `may_be` has those whose other name it may be.
    """

    name: str
    kind: Kind
    passages: tuple[str, ...] = ()
    meant: str | None = None
    is_a_label: bool = False
    may_be: tuple[str, ...] = ()


@dataclass(frozen=True)
class SetAside:
    """A stored fact that is not shown, and why."""

    statement: str
    reason: str
    passage: str | None = None
    quote: str = ""


@dataclass(frozen=True)
class Summary:
    """A passage in one line."""

    text: str
    by_author: bool = False


@dataclass(frozen=True)
class Bible:
    """Entities by name, facts in story order, and mentions and summaries by passage.

    `findings` come from assembly: stale and unread passages, canon that matches nothing.
    `stored` counts the cache's facts; each is in `facts` (alone or among the `merged`) or in `set_aside`.
    `cues` are the passages' own, with entities for speakers. `teller` is the entity that is "I" or "you".
    """

    entities: Mapping[str, Entity] = field(default_factory=dict)
    facts: tuple[Fact, ...] = ()
    mentions: Mapping[str, tuple[NameMention, ...]] = field(default_factory=dict)
    set_aside: tuple[SetAside, ...] = ()
    findings: tuple[Finding, ...] = ()
    stored: int = 0
    merged: int = 0
    summaries: Mapping[str, Summary] = field(default_factory=dict)
    candidates: tuple[Candidate, ...] = ()
    doubtful_mentions: Mapping[str, tuple[NameMention, ...]] = field(default_factory=dict)
    slips: tuple[Slip, ...] = ()
    doubtful_joins: tuple[DoubtfulJoin, ...] = ()
    cues: Mapping[str, tuple[Cue, ...]] = field(default_factory=dict)
    teller: str | None = None
    notes: Mapping[str, Sequence[Note]] = field(default_factory=dict)

    def find(self, spelling: str) -> Entity | None:
        """Look an entity up by its name or an alias, in any letter case."""
        return self.entities.get(spelling) or self._by_spelling.get(spelling.casefold())

    def kind_of(self, name: str) -> Kind | None:
        """Return what an entity is, or what a candidate may be."""
        guesses = (candidate.kind for candidate in self.candidates if candidate.name == name)
        return self.entities[name].kind if name in self.entities else next(guesses, None)

    def about(self, name: str) -> list[Fact]:
        """Return the facts of which an entity is the subject, or the other party."""
        return self._by_entity.get(name, [])

    def uses_of(self, name: str) -> list[tuple[str, NameMention]]:
        """Return each mention of an entity or a candidate, with its passage, in reading order."""
        return self._uses.get(name, [])

    def may_also_be(self, name: str) -> list[str]:
        """Return the entities that may be the same person as this one."""
        return self._twins.get(name, [])

    def told_in(self, passage: str) -> list[Fact]:
        return self._by_passage.get(passage, [])

    @cached_property
    def _by_spelling(self) -> dict[str, Entity]:
        aliases = {alias.casefold(): e for e in self.entities.values() for alias in e.aliases}
        return aliases | {name.casefold(): e for name, e in self.entities.items()}

    @cached_property
    def _uses(self) -> dict[str, list[tuple[str, NameMention]]]:
        every = (*self.mentions.items(), *self.doubtful_mentions.items())
        return grouped((each.name, (passage, each)) for passage, mentions in every for each in mentions)

    @cached_property
    def _twins(self) -> dict[str, list[str]]:
        pairs = [(join.name, join.other) for join in self.doubtful_joins if join.name in self.entities]
        return grouped(pair for one, other in pairs for pair in ((one, other), (other, one)))

    @cached_property
    def _by_entity(self) -> dict[str, list[Fact]]:
        return grouped((name, f) for f in self.facts for name in {f.subject, f.related} if name)

    @cached_property
    def _by_passage(self) -> dict[str, list[Fact]]:
        return grouped((passage, fact) for fact in self.facts for passage in fact.passages)
