"""The cache's current format. `reader` brings every older shape to it."""

from enum import StrEnum
from typing import Any

from pydantic import BaseModel, ConfigDict, Field

from storybible.names.model import Kind

FORMAT_VERSION = 1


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


class _Record(BaseModel):
    # Keys that we do not know are somebody's data, and are written back as they came.
    model_config = ConfigDict(extra="allow")


class StoredEvidence(_Record):
    passage: str | None = None
    quote: str


class StoredFact(_Record):
    fact: str
    subject: str | None = None
    type: FactType
    related: str | None = None
    evidence: list[StoredEvidence] = []


class StoredEntity(_Record):
    name: str
    kind: Kind


class StoredSetAside(_Record):
    fact: str
    reason: str
    """Shown to the author as it is. Statements are grouped by it."""
    quote: str = ""


class Entry(_Record):
    """What one reading of one passage found.

    Attributes:
        content_hash: `Passage.content_hash` when it was read. An imported entry keeps its old hash.
        model: None for an imported entry.
        stale: The passage has changed and could not be read again.
        redo: An `extract --full` that was interrupted has still to read it again.
        tension: The model's rating, from 0 to 10.
    """

    content_hash: str | None = None
    extracted_at: str | None = None
    model: str | None = None
    prompt_version: int | None = None
    stale: bool = False
    redo: bool = False
    tension: float | None = Field(None, ge=0, le=10)
    entities: list[StoredEntity] = []
    facts: list[StoredFact] = []
    set_aside: list[StoredSetAside] = []

    @property
    def size(self) -> int:
        """Count its statements, kept or set aside."""
        return len(self.facts) + len(self.set_aside)

    @property
    def is_unread(self) -> bool:
        """Older tools stored a reply that they could not parse as a passage with nothing in it."""
        return self.model is None and not (self.entities or self.facts or self.set_aside)


class Verdict(_Record):
    """A model's answer to whether two statements can both be true."""

    clash: bool
    model: str
    prompt_version: int


class Meta(_Record):
    format_version: int = FORMAT_VERSION
    title: str | None = None
    last_extracted: str | None = None
    total_passages_extracted: int = 0
    total_facts: int = 0


class Cache(_Record):
    """`categorized_facts` is derived from the entries; `verdicts` is keyed by the content judged.

    Only the backup has `earlier_readings`: entries that had left the cache before it was last copied.
    """

    meta: Meta = Meta()
    passage_extractions: dict[str, Entry] = {}
    categorized_facts: dict[str, Any] = {}
    verdicts: dict[str, Verdict] = {}
    earlier_readings: dict[str, list[Entry]] = {}
