"""Reading one passage with a model."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from datetime import UTC, datetime
from functools import cached_property

from storybible.cache.model import (
    CacheEntry,
    Deed,
    FactType,
    StoredEntity,
    StoredEvidence,
    StoredFact,
    StoredSetAside,
)
from storybible.llm.extract.asking import Answers, Asker
from storybible.llm.extract.attributes import bond_in, detail_in, dies, has_bond, has_detail
from storybible.llm.extract.checking import HOPELESS, Reason, Refusal, quote_for, support
from storybible.llm.extract.claims import LONGEST_CLAIM, Claim, claims_in
from storybible.llm.extract.deeds import deed_in, parties_to, scene_date
from storybible.llm.extract.language import ENGLISH, language_of
from storybible.llm.extract.pieces import Piece, pieces_of
from storybible.llm.extract.quotes import QuoteFinder
from storybible.llm.extract.subjects import UNCLEAR, Names, kind_of, speaker_of, subject_of
from storybible.llm.extract.summary import summary_of, summary_of_all
from storybible.llm.extract.tension import tension_of
from storybible.llm.extract.topics import is_happening, is_history, is_trivial, lasting_type
from storybible.llm.ollama.errors import ModelError
from storybible.names.model import Kind
from storybible.story.model import Passage

PROMPT_VERSION = 3
MOST_INTRODUCED = 8


@dataclass(frozen=True)
class Reading:
    """`problem` is the first question that failed. The entry holds what the others gave."""

    entry: CacheEntry
    problem: ModelError | None


def read_passage(passage: Passage, names: Names, answers: Answers) -> Reading:
    """Raise `ModelError` if the model gave nothing at all."""
    asker = Asker(answers)
    entry = CacheEntry(
        content_hash=passage.content_hash, model=answers.ollama.model, prompt_version=PROMPT_VERSION
    )
    pieces, tensions, lines = pieces_of(passage), [], []
    language = language_of(pieces[0], asker) if pieces else ENGLISH
    for piece in pieces:
        reader = _PieceReader(piece, names, asker, entry)
        newcomers = [e.name for e in reader.meet(names.within(piece.text)) if e.kind is Kind.CHARACTER]
        claims = claims_in(piece, newcomers[:MOST_INTRODUCED], language, asker)
        if claims is not None:
            plausible = dict(reader.plausible(claims))
            tensions.append(tension_of(piece.text, asker))
            lines.append(summary_of(piece.text, language, asker))
            reader.file(plausible)
        entry.answers += filter(None, [asker.take_answers()])
    if asker.failures and not tensions:
        raise asker.failures[0]
    events = (fact.fact for fact in entry.facts if fact.type is FactType.EVENT)
    entry.summary = summary_of_all(list(filter(None, lines)), language, asker) or next(events, None)
    entry.answers += filter(None, [asker.take_answers()])
    entry.tension = max((tension for tension in tensions if tension is not None), default=None)
    entry.unfinished = bool(asker.failures)
    entry.extracted_at = datetime.now(UTC).strftime("%Y-%m-%dT%H:%M:%SZ")
    return Reading(entry, next(iter(asker.failures), None))


@dataclass
class _PieceReader:
    """Adds one piece's findings to an entry.

    Each kind of question is put for all the claims before the next kind, as Ollama then reads its briefing once.
    """

    piece: Piece
    names: Names
    asker: Asker
    entry: CacheEntry

    @cached_property
    def finder(self) -> QuoteFinder:
        return QuoteFinder(self.piece.sentences)

    def meet(self, names: Iterable[str]) -> list[StoredEntity]:
        """Ask what each is, unless an earlier piece or passage has it, and return those."""
        met = {entity.name for entity in self.entry.entities}
        new = [n for n in names if n not in met and not self.names.is_met_before(n, self.piece.passage.name)]
        kinds = {name: kind_of(name, self.piece, self.asker) for name in dict.fromkeys(new)}
        entities = [StoredEntity(name=name, kind=kind) for name, kind in kinds.items() if kind]
        self.entry.entities += entities
        return entities

    def plausible(self, claims: list[Claim]) -> Iterator[tuple[Claim, float]]:
        """Yield the claims that the piece may bear out, each with how likely that is."""
        for claim in claims:
            if len(claim.statement) >= LONGEST_CLAIM - 1:
                self._set_aside(claim, Refusal(Reason.TOO_LONG))
            elif (chance := support(self.piece.text, claim.statement, self.asker)) is None:
                continue
            elif chance >= HOPELESS:
                yield claim, chance
            else:
                nearest = self.finder.candidates(claim.statement, claim.source)[0]
                self._set_aside(claim, Refusal(Reason.NOT_BORNE_OUT, nearest))

    def file(self, claims: dict[Claim, float]) -> None:
        types, quotes = dict(self._types(list(claims))), {}
        for claim in (claim for claim in claims if claim in types):
            likely = self.finder.candidates(claim.statement, claim.source)
            found = quote_for(claim.statement, claims[claim], self.piece, likely, self.asker)
            if isinstance(found, Refusal):
                self._set_aside(claim, found)
            elif found:
                quotes[claim] = found
                if types[claim] is FactType.EVENT and is_history(
                    claim.statement, self.piece.told(found), self.asker
                ):
                    types[claim] = FactType.HISTORY
        facts = dict(self._with_subjects(quotes, types))
        self._add_attributes(list(facts.values()))
        self._add_deeds([fact for fact in facts.values() if fact.type is FactType.EVENT])
        for claim, fact in facts.items():
            fact.evidence[0].said_by = speaker_of(
                fact.fact, self.piece, quotes[claim], self.names, self.asker
            )
        self.meet(name for fact in facts.values() for name in (fact.subject, fact.related) if name)
        self.entry.facts += facts.values()

    def _types(self, claims: list[Claim]) -> Iterator[tuple[Claim, FactType]]:
        trivial = {claim: is_trivial(claim.statement, self.asker) for claim in claims}
        for claim in (claim for claim in claims if trivial[claim]):
            self._set_aside(claim, Refusal(Reason.MINOR))
        happens = {c: is_happening(c.statement, self.asker) for c in claims if trivial[c] is False}
        yield from ((claim, FactType.EVENT) for claim in happens if happens[claim])
        for claim in (claim for claim in happens if happens[claim] is False):
            if fact_type := lasting_type(claim.statement, self.asker):
                yield claim, fact_type

    def _with_subjects(
        self, quotes: dict[Claim, range], types: dict[Claim, FactType]
    ) -> Iterator[tuple[Claim, StoredFact]]:
        for claim, quote in quotes.items():
            subject = subject_of(claim.statement, self.names, self.asker)
            if subject == UNCLEAR:
                self._set_aside(claim, Refusal(Reason.UNCLEAR, quote))
            elif subject is not None:
                evidence = [StoredEvidence(passage=self.piece.passage.name, quote=self._words(quote))]
                yield (
                    claim,
                    StoredFact(
                        fact=claim.statement, subject=subject or None, type=types[claim], evidence=evidence
                    ),
                )

    def _add_attributes(self, facts: list[StoredFact]) -> None:
        asker, names = self.asker, self.names
        for fact, bond in [(f, bond_in(f.fact, asker)) for f in facts if f.type is FactType.RELATIONSHIP]:
            if bond:
                fact.subject, fact.related = names.usual(bond.who), names.usual(bond.of)
                if has_bond(bond, fact.fact, asker):
                    fact.attribute, fact.value = f"{bond.role.strip().lower()} of", fact.related
            else:
                fact.type = FactType.IDENTITY
        spelt = [(fact, names.as_spelt_in(fact.fact, fact.subject)) for fact in facts if fact.subject]
        details = [(f, who, detail_in(f.fact, asker)) for f, who in spelt if f.type is FactType.IDENTITY]
        for fact, who, detail in details:
            if detail and has_detail(who, detail, fact.fact, asker):
                fact.attribute, fact.value = detail.attribute, detail.value.strip(" .")
        for fact, who in spelt:
            may_be_a_death = fact.type not in (FactType.WORLD_RULE, FactType.RELATIONSHIP)
            if may_be_a_death and not fact.attribute and dies(who, fact.fact, asker):
                fact.attribute, fact.value = "alive", "no"

    def _add_deeds(self, events: list[StoredFact]) -> None:
        asker, names = self.asker, self.names
        for fact, deed in [(fact, deed_in(fact.fact, asker)) for fact in events if not fact.attribute]:
            if deed and (parties := parties_to(deed, fact.fact, asker)):
                fact.attribute, fact.value = deed.value, parties.what.strip(" .")
                if deed is not Deed.DESTROYS:
                    fact.subject, fact.related = names.usual(parties.who), names.usual(parties.to) or None
        for fact in events:
            fact.when = scene_date(fact.fact, fact.evidence[0].quote, asker)

    def _set_aside(self, claim: Claim, refusal: Refusal) -> None:
        quote = self._words(refusal.quote) if refusal.quote else ""
        self.entry.set_aside.append(
            StoredSetAside(fact=claim.statement, reason=refusal.reason.value, quote=quote)
        )

    def _words(self, quote: range) -> str:
        return self.piece.passage.prose[slice(*self.piece.span(quote))]
