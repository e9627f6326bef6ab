"""Reading one passage with a model."""

from collections.abc import Iterator
from dataclasses import dataclass
from datetime import UTC, datetime
from functools import cached_property

from storybible.cache.model import Entry, FactType, StoredEntity, StoredEvidence, StoredFact, StoredSetAside
from storybible.grouping import grouped
from storybible.llm.errors import ModelError
from storybible.reading.extract.asking import Answers, Asker
from storybible.reading.extract.attributes import bond_in, detail_in, dies, has_bond, has_detail
from storybible.reading.extract.checking import HOPELESS, Reason, Refusal, quote_for, support
from storybible.reading.extract.claims import LONGEST_CLAIM, Claim, claims_in
from storybible.reading.extract.pieces import Piece, pieces_of
from storybible.reading.extract.quotes import QuoteFinder
from storybible.reading.extract.subjects import UNCLEAR, Names, kind_of, speaker_of, subject_of
from storybible.reading.extract.summary import summary_of, summary_of_all
from storybible.reading.extract.tension import tension_of
from storybible.reading.extract.topics import is_happening, is_history, lasting_type, matters
from storybible.story.model import Passage

PROMPT_VERSION = 2


@dataclass(frozen=True)
class Reading:
    """`problem` is the first question that failed. The entry holds what the others gave."""

    entry: Entry
    problem: ModelError | None


def read_passage(passage: Passage, names: Names, answers: Answers) -> Reading:
    """Raise `ModelError` if the model gave nothing at all."""
    asker = Asker(answers)
    entry = Entry(
        content_hash=passage.content_hash, model=answers.ollama.model, prompt_version=PROMPT_VERSION
    )
    tensions, lines = [], []
    for piece in pieces_of(passage):
        claims = claims_in(piece, asker)
        if claims is not None:
            reader = _PieceReader(piece, names, asker, entry)
            plausible = dict(reader.plausible(claims))
            tensions.append(tension_of(piece.text, asker))
            lines.append(summary_of(piece.text, asker))
            reader.file(plausible)
        entry.answers += filter(None, [asker.take_answers()])
    if asker.failures and not entry.answers:
        raise asker.failures[0]
    events = (fact.fact for fact in entry.facts if fact.type is FactType.EVENT)
    entry.summary = summary_of_all(list(filter(None, lines)), asker) or next(events, None)
    entry.answers += filter(None, [asker.take_answers()])
    entry.tension = max((tension for tension in tensions if tension is not None), default=None)
    entry.entities = list({(entity.name, entity.kind): entity for entity in entry.entities}.values())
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
    entry: Entry

    @cached_property
    def finder(self) -> QuoteFinder:
        return QuoteFinder(self.piece.sentences)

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
            found = quote_for(claim, claims[claim], self.piece, self.finder, self.asker)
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
        for claim, fact in facts.items():
            fact.evidence[0].said_by = speaker_of(
                fact.fact, self.piece, quotes[claim], self.names, self.asker
            )
        parties = (name for fact in facts.values() for name in (fact.subject, fact.related) if name)
        for name in dict.fromkeys((*self.names.within(self.piece.text), *parties)):
            if kind := kind_of(name, self.piece, self.asker):
                self.entry.entities.append(StoredEntity(name=name, kind=kind))
        self.entry.facts += facts.values()

    def _types(self, claims: list[Claim]) -> Iterator[tuple[Claim, FactType]]:
        happens = {claim: is_happening(claim.statement, self.asker) for claim in claims}
        for claim in (claim for claim in claims if happens[claim]):
            if is_major := matters(claim.statement, self.asker):
                yield claim, FactType.EVENT
            elif is_major is False:
                self._set_aside(claim, Refusal(Reason.MINOR))
        for claim in (claim for claim in claims if happens[claim] is False):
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
        asker, by_type = self.asker, grouped((fact.type, fact) for fact in facts)
        for fact, detail in [(f, detail_in(f.fact, asker)) for f in by_type.get(FactType.IDENTITY, ())]:
            if detail and fact.subject and has_detail(fact.subject, detail, fact.fact, asker):
                fact.attribute, fact.value = detail.attribute, detail.value.strip(" .")
        for fact, bond in [(f, bond_in(f.fact, asker)) for f in by_type.get(FactType.RELATIONSHIP, ())]:
            if bond:
                fact.subject, fact.related = self.names.usual(bond.who), self.names.usual(bond.of)
                if has_bond(bond, fact.fact, asker):
                    fact.attribute, fact.value = f"{bond.role.strip().lower()} of", fact.related
        for fact in (*by_type.get(FactType.EVENT, ()), *by_type.get(FactType.HISTORY, ())):
            if fact.subject and dies(fact.subject, fact.fact, asker):
                fact.attribute, fact.value = "alive", "no"

    def _set_aside(self, claim: Claim, refusal: Refusal) -> None:
        quote = self._words(refusal.quote) if refusal.quote else ""
        self.entry.set_aside.append(
            StoredSetAside(fact=claim.statement, reason=refusal.reason.value, quote=quote)
        )

    def _words(self, quote: range) -> str:
        return self.piece.passage.prose[slice(*self.piece.span(quote))]
