"""Builds a passage's cache entry from its pieces, as they are read or reused."""

from datetime import UTC, datetime

from storybible.bible.canon import Canon
from storybible.bible.cast import name_key
from storybible.cache.model import CacheEntry, FactType, StoredFact
from storybible.errors import StoryBibleError
from storybible.grouping import grouped
from storybible.llm.extract.carrying import carry_over
from storybible.llm.extract.pieces import Piece
from storybible.llm.extract.questions import PROMPT_VERSION
from storybible.llm.extract.reader import Reading
from storybible.llm.ollama.models import same_model
from storybible.story.model import Passage
from storybible.text.words import folded, words


class Draft:
    """One passage that a run reads.

    Attributes:
        to_read: Its pieces that have no reading yet, by id.
        problem: Why the first request that failed did so.
    """

    def __init__(self, passage: Passage, pieces: list[Piece], earlier: CacheEntry | None, model: str) -> None:
        self.passage, self.earlier, self._model = passage, earlier, model
        self.summary: str | None = None
        self.problem: StoryBibleError | None = None
        self._ids = [piece.id for piece in pieces]
        self._readings = self._reusable(earlier) if earlier else {}
        self._failed: set[str] = set()
        self.to_read = {piece.id: piece for piece in pieces if piece.id not in self._readings}
        self.needs_summary = len(pieces) > 1

    @property
    def is_over(self) -> bool:
        """Whether this run has nothing more to ask about it."""
        return not self.to_read and not self.needs_summary

    @property
    def has_entry(self) -> bool:
        """An imported entry is replaced only at the end, as its facts would pass for checked ones in ours."""
        is_imported = self.earlier is not None and self.earlier.model is None
        return (self.is_over and not self.problem) or (
            bool(self._readings) and (self.is_over or not is_imported)
        )

    @property
    def readings(self) -> list[Reading]:
        return [self._readings[key] for key in dict.fromkeys(self._ids) if key in self._readings]

    @property
    def facts(self) -> list[StoredFact]:
        return [fact for reading in self.readings for fact in reading.facts]

    @property
    def summaries(self) -> list[str]:
        """Its pieces' summaries, in order."""
        return [reading.piece.summary for reading in self.readings if reading.piece.summary]

    def add(self, piece: Piece, reading: Reading | None, errors: list[StoryBibleError]) -> None:
        del self.to_read[piece.id]
        if reading:
            self._readings[piece.id] = reading
        if errors:
            self._failed.add(piece.id)
            self.problem = self.problem or errors[0]

    def sum_up(self, summary: str | None, errors: list[StoryBibleError]) -> None:
        self.summary, self.needs_summary = summary, False
        self.problem = self.problem or next(iter(errors), None)

    def entry(self, canon: Canon) -> CacheEntry:
        """A piece with a failed request gives its other facts, but is not listed, and so is read again."""
        readings, facts = self.readings, self.facts
        whole = self._readings.keys() - self._failed
        tensions = (reading.piece.tension for reading in readings)
        summaries = (
            self.summary,
            *self.summaries,
            *(f.fact for f in facts if f.type is FactType.EVENT),
        )
        entities = {entity.name: entity for reading in readings for entity in reading.entities}
        entry = CacheEntry(
            content_hash=self.passage.content_hash,
            extracted_at=datetime.now(UTC).strftime("%Y-%m-%dT%H:%M:%SZ"),
            model=self._model,
            prompt_version=PROMPT_VERSION,
            unfinished=bool(self.problem) or not self.is_over,
            tension=max((tension for tension in tensions if tension is not None), default=None),
            summary=next(filter(None, summaries), None) if self.is_over else None,
            entities=[entities[name] for name in sorted(entities)],
            facts=[fact.model_copy() for fact in facts],
            set_aside=[note for reading in readings for note in reading.set_aside],
            pieces=[self._readings[key].piece for key in self._ids if key in whole],
        )
        if self.earlier:
            carry_over(self.earlier, entry, self.passage, canon)
        return entry

    def _reusable(self, earlier: CacheEntry) -> dict[str, Reading]:
        if (
            earlier.redo
            or earlier.prompt_version != PROMPT_VERSION
            or not same_model(earlier.model or "", self._model)
        ):
            return {}
        facts = grouped((fact.piece, fact) for fact in earlier.facts)
        set_aside = grouped((note.piece, note) for note in earlier.set_aside)
        prose = folded(self.passage.prose)
        entities = [e for e in earlier.entities if any(word in prose for word in words(name_key(e.name)))]
        return {
            piece.id: Reading(piece, facts.get(piece.id, []), set_aside.get(piece.id, []), entities)
            for piece in earlier.pieces
            if piece.id in self._ids
        }
