"""The cache's current format. `parser` migrates every older one to it."""

import hashlib
from collections import Counter
from collections.abc import Iterable
from enum import StrEnum
from typing import Any

from pydantic import BaseModel, ConfigDict, Field

from storybible.names.model import Kind

FORMAT_VERSION = 3


class FactType(StrEnum):
    IDENTITY = "character_identity"
    RELATIONSHIP = "relationship"
    WORLD_RULE = "world_rule"
    SETTING = "setting"
    """What a place or a thing is like."""
    HISTORY = "timeline"
    """What happened before the story began."""
    EVENT = "event"

    @property
    def is_lasting(self) -> bool:
        return self is not FactType.EVENT


class Deed(StrEnum):
    """Fact attributes that change or depend on who has or knows what. The fact's value is the thing, or the news."""

    GAINS = "gains"
    LOSES = "loses"
    USES = "uses"
    DESTROYS = "destroys"
    LEARNS = "learns"


class _CacheModel(BaseModel):
    # Unknown keys are someone's data, so they round-trip.
    model_config = ConfigDict(extra="allow")


class StoredEvidence(_CacheModel):
    passage: str | None = None
    quote: str
    said_by: str | None = None
    """The speaker, if the quote is dialogue. Empty if the speaker is unknown, and None for narration."""


class StoredFact(_CacheModel):
    fact: str
    subject: str | None = None
    type: FactType
    related: str | None = None
    attribute: str | None = None
    value: str | None = None
    when: str | None = None
    """The date of its scene, if the statement gives it."""
    evidence: list[StoredEvidence] = []
    formerly: list[str] = []
    """Earlier wordings of `fact` that the canon file's selectors still match."""
    piece: str | None = None
    """The id of the piece that it was read from."""


class StoredEntity(_CacheModel):
    name: str
    kind: Kind


class StoredSetAside(_CacheModel):
    fact: str
    reason: str
    """Shown to the author as it is. Statements are grouped by it."""
    quote: str = ""
    piece: str | None = None


class StoredPiece(_CacheModel):
    """A part of a passage that has been read whole. `id` is a hash of what the model was shown."""

    id: str
    words: int
    summary: str | None = None
    tension: float | None = Field(None, ge=0, le=10)


class CacheEntry(_CacheModel):
    """What one extraction found in one passage.

    Attributes:
        content_hash: `Passage.content_hash` when it was read. An imported entry keeps its old hash.
        model: None for an imported entry.
        stale: The passage has changed and could not be read again.
        redo: An `extract --full` that was interrupted has still to read it again.
        unfinished: Some of it is still to be read, as the run was stopped or a question failed.
        tension: That of its tensest piece, from 0 to 10.
        misspelt: Its names that looked misspelt, by which their correction is known for one.
    """

    content_hash: str | None = None
    extracted_at: str | None = None
    model: str | None = None
    prompt_version: int | None = None
    stale: bool = False
    redo: bool = False
    unfinished: bool = False
    tension: float | None = Field(None, ge=0, le=10)
    summary: str | None = None
    entities: list[StoredEntity] = []
    facts: list[StoredFact] = []
    set_aside: list[StoredSetAside] = []
    pieces: list[StoredPiece] = []
    misspelt: list[str] = []

    @property
    def size(self) -> int:
        """Count its statements, kept or set aside."""
        return len(self.facts) + len(self.set_aside)

    @property
    def has_loose_subjects(self) -> bool:
        """Since the second version of the prompts, a subject may be any phrase, and is typed without the cast."""
        return (self.prompt_version or 0) > 1

    @property
    def is_unread(self) -> bool:
        """Legacy tools stored a reply that they could not parse as an empty entry."""
        return self.model is None and not (self.entities or self.facts or self.set_aside)


class Verdict(_CacheModel):
    """A model's answer: whether two statements clash, or whether one tells of a death or a loss, or ignores one.

    `about` is the question that the two answer differently, or who or what is gone.
    """

    clash: bool
    model: str
    prompt_version: int
    certainty: float | None = None
    about: str | None = None


class Judged(_CacheModel):
    """The progress of `check --judge`, from which it resumes.

    Attributes:
        by: The model and the version of the questions. The other fields are valid only for these.
        questions: The question that each claim answers, by its statement's digest and its value.
        pending: The claims that have yet to be held against the others.
    """

    by: str = ""
    questions: dict[str, str] = {}
    pending: list[str] = []


class Meta(_CacheModel):
    format_version: int = FORMAT_VERSION
    title: str | None = None
    last_extracted: str | None = None
    total_passages_extracted: int = 0
    total_facts: int = 0
    words_per_minute: int | None = Field(None, gt=0)
    """The pace of the last long extraction, for `--dry-run`."""
    to_compare: bool = False
    """Passages have been read since `same_facts` and `profile_sentences` were brought up to date."""


class NameAnswer(_CacheModel):
    """What a model made of a doubtful name, or of a pair, on excerpts of `passages`. Both are None if it was unsure."""

    kind: Kind | None = None
    is_same: bool | None = None
    passages: list[str] = []


class Cache(_CacheModel):
    """`categorized_facts` is derived from the entries; `verdicts` is keyed by the content judged.

    `same_facts` says whether two statements tell one fact, and `profile_sentences` holds a sentence that joins
    several. Both are keyed by `statements_key`, so rewording a statement invalidates its answers.
    `name_answers` is keyed in the same way, by one name or two.

    Only the backup has `earlier_readings`: entries that had left the cache before it was last copied.
    """

    meta: Meta = Meta()
    passage_extractions: dict[str, CacheEntry] = {}
    categorized_facts: dict[str, Any] = {}
    verdicts: dict[str, Verdict] = {}
    judged: Judged = Judged()
    same_facts: dict[str, bool] = {}
    profile_sentences: dict[str, str] = {}
    name_answers: dict[str, NameAnswer] = {}
    earlier_readings: dict[str, list[CacheEntry]] = {}

    @property
    def usual_model(self) -> str | None:
        """The model that has read the most passages."""
        models = Counter(entry.model for entry in self.passage_extractions.values() if entry.model)
        return max(models, key=models.__getitem__, default=None)


def statements_key(statements: Iterable[str]) -> str:
    return "-".join(sorted(hashlib.sha256(text.encode()).hexdigest()[:10] for text in statements))
