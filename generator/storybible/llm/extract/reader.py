"""Reads one piece: takes notes, sorts out the trivial, checks the rest, and files them."""

from collections.abc import Callable
from dataclasses import dataclass, field
from functools import cached_property

from storybible.arcs.pacing.ratings import MAX_TENSION
from storybible.cache.model import (
    FactType,
    StoredEntity,
    StoredEvidence,
    StoredFact,
    StoredPiece,
    StoredSetAside,
)
from storybible.llm.extract import questions
from storybible.llm.extract.filing import Filing
from storybible.llm.extract.language import language_of
from storybible.llm.extract.names import Names
from storybible.llm.extract.notes import echoes_prompt, notes_on
from storybible.llm.extract.pieces import Piece
from storybible.llm.extract.quotes import QuoteFinder
from storybible.llm.extract.reasons import Reason
from storybible.llm.extract.speakers import speaker_of
from storybible.llm.extract.summary import checked
from storybible.llm.questions import Chances, Task, gather
from storybible.wording import with_article

SENTENCES_BEFORE_A_QUOTE = 2


@dataclass
class Reading:
    """What one piece gave."""

    piece: StoredPiece
    facts: list[StoredFact] = field(default_factory=list)
    set_aside: list[StoredSetAside] = field(default_factory=list)
    entities: list[StoredEntity] = field(default_factory=list)


@dataclass(frozen=True)
class _Candidate:
    statement: str
    quote: range
    worth: Chances


def read_piece(piece: Piece, names: Names, on_noted: Callable[[Piece], None]) -> Task[Reading | None]:
    """Return None if the model took no notes. `on_noted` is called about halfway."""
    language = yield from language_of(piece.passage)
    if language is None or (notes := (yield from notes_on(piece, language))) is None:
        return None
    on_noted(piece)
    reader = _PieceReader(piece, names, Reading(StoredPiece(id=piece.id, words=piece.words)))
    candidates = yield from gather(reader.sort(names.with_teller(note, piece)) for note in notes.facts)
    # These are all about the piece's text, which Ollama then reads only once more.
    tasks = [reader.rate(), reader.sum_up(notes.summary), *map(reader.meet, names.newcomers(piece))]
    results = yield from gather([*tasks, *map(reader.check, filter(None, candidates))])
    reader.reading.facts = list(filter(None, results))
    return reader.reading


def tension_of(text: str) -> Task[float | None]:
    """Weigh the digits by their probabilities, which tells far more than the model's first choice."""
    if (chances := (yield from questions.TENSION.ask(passage=text))) is None:
        return None
    mean = sum(int(digit) * chance for digit, chance in chances.of.items())
    return min(round(mean * MAX_TENSION / int(questions.TENSION.options[-1]), 1), MAX_TENSION)


@dataclass
class _PieceReader:
    piece: Piece
    names: Names
    reading: Reading

    @cached_property
    def finder(self) -> QuoteFinder:
        return QuoteFinder(self.piece.sentences, self.piece.lead_in)

    def sort(self, note: str) -> Task[_Candidate | None]:
        """Apply the free tests first, and then the cheapest question."""
        spellings = [note[mention.start : mention.end] for mention in self.names.mentions(note)]
        quote = self.finder.best(note, spellings)
        if len(note) >= questions.LONGEST_NOTE - 1:
            self._set_aside(note, Reason.TOO_LONG)
        elif self._is_foreign(note) or not quote.is_close:
            self._set_aside(note, Reason.NO_QUOTE)
        elif (worth := (yield from questions.WORTH.ask(note))) is not None:
            if worth or worth.of["trivia"] < questions.SURELY_NOT_TRIVIA:
                return _Candidate(note, quote.sentences, worth)
            self._set_aside(note, Reason.MINOR)
        return None

    def check(self, candidate: _Candidate) -> Task[StoredFact | None]:
        piece, statement, quote = self.piece, candidate.statement, candidate.quote
        verdict = yield from self._verdict_on(statement, quote)
        if not verdict:
            if verdict is not None:
                self._set_aside(statement, Reason.NOT_BORNE_OUT, quote)
            return None
        said_by = speaker_of(statement, piece, quote, self.names)
        if said_by is not None and verdict.of["yes"] < questions.TRUTH_IF_SPOKEN:
            self._set_aside(statement, Reason.NOT_BORNE_OUT, quote)
            return None
        evidence = StoredEvidence(passage=piece.passage.name, quote=piece.quote(quote), said_by=said_by)
        worth = candidate.worth.of
        nature = FactType.EVENT if worth["event"] > worth["fact"] else FactType.IDENTITY
        fact = StoredFact(fact=statement, type=nature, evidence=[evidence], piece=piece.id)
        if reason := (yield from Filing(fact, piece, self.names).run()):
            self._set_aside(statement, reason, quote)
            return None
        if fact.subject and not self.names.usual(fact.subject):
            is_scenery = (
                fact.type is FactType.IDENTITY and not fact.attribute and not self.names.within(statement)
            )
            if is_scenery and worth["fact"] < questions.WORTH_IF_NAMELESS:
                self._set_aside(statement, Reason.MINOR, quote)
                return None
            yield from self.meet(fact.subject, shown=statement)
        return fact

    def rate(self) -> Task[None]:
        self.reading.piece.tension = yield from tension_of(self.piece.text)

    def sum_up(self, line: str) -> Task[None]:
        line = self.names.with_teller(line, self.piece)
        if not self._is_foreign(line):
            self.reading.piece.summary = yield from checked(line, self.piece.text)

    def meet(self, name: str, *, shown: str = "") -> Task[None]:
        kind = yield from questions.KIND.ask(name, passage=shown or self.piece.text)
        if kind and kind.picked:
            self.reading.entities.append(StoredEntity(name=name, kind=questions.KINDS[kind.picked]))

    def _verdict_on(self, statement: str, quote: range) -> Task[Chances | None]:
        """Return the first answer that is not a yes, or else the answer on the statement itself."""
        piece = self.piece
        verdict = yield from questions.TRUTH.ask(statement, passage=piece.text)
        if verdict and not verdict.is_graded:
            # A bare yes lets through twice as many wrong notes, so it must be given for the quote too.
            around = range(max(quote.start - SENTENCES_BEFORE_A_QUOTE, 0), quote.stop)
            verdict = yield from questions.TRUTH.ask(statement, passage=piece.told(around))
        if not verdict:
            return verdict
        # A model that has read "her daughter" as Odo's goes on to confirm whatever is said of "Odo's daughter".
        for name, relation in self.names.presumed_relatives(statement, piece):
            has_one = f"{name} has {with_article(relation)}."
            if not (tie := (yield from questions.TRUTH.ask(has_one, passage=piece.text))):
                return tie
        return verdict

    def _is_foreign(self, note: str) -> bool:
        return self.names.has_stranger(note, self.piece) or echoes_prompt(note, self.piece)

    def _set_aside(self, note: str, reason: Reason, quote: range | None = None) -> None:
        words = self.piece.quote(quote) if quote else ""
        self.reading.set_aside.append(
            StoredSetAside(fact=note, reason=reason.value, quote=words, piece=self.piece.id)
        )
