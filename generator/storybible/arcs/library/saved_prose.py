"""The `.prose.json` file, in which `storybible narrate` saves an arc's prose."""

import hashlib
import json
from pathlib import Path
from typing import Any

from pydantic import BaseModel, ConfigDict, Field

from storybible.arcs.search.query import id_part
from storybible.arcs.sheets.model import BeatSheet
from storybible.files.documents import Document

FORMAT = "story-bible-prose"
FORMAT_VERSION = 1
SUFFIX = ".prose.json"

_REMEDY = "Restore the file from git, or write it again with `storybible narrate`."


class BeatProse(BaseModel):
    model_config = ConfigDict(frozen=True, defer_build=True)

    event_id: str
    paragraphs: list[str]


class SavedProse(BaseModel):
    """`sheet` is the fingerprint of the beat sheet that the prose was written from."""

    model_config = ConfigDict(frozen=True, defer_build=True)

    format: str = FORMAT
    format_version: int = Field(FORMAT_VERSION, ge=1)
    run: str
    arc: str
    model: str
    sheet: str
    beats: list[BeatProse]

    def is_current(self, sheet: BeatSheet) -> bool:
        return self.sheet == fingerprint(sheet)

    def as_text(self) -> str:
        return self.model_dump_json(indent=2) + "\n"


def fingerprint(sheet: BeatSheet) -> str:
    """Hash an arc's cast and events, but not its scores or advice, on which the prose does not depend."""
    beats = [(beat.id, beat.type, beat.literal, beat.dialogue, beat.place, beat.cast) for beat in sheet.beats]
    return hashlib.sha256(json.dumps([sheet.protagonist, beats]).encode()).hexdigest()[:16]


def prose_path(export: Path, arc_id: str) -> Path:
    return export.with_name(id_part(arc_id) + SUFFIX)


def is_prose_file(data: Any) -> bool:
    return isinstance(data, dict) and data.get("format") == FORMAT


def read_prose(document: Document) -> SavedProse:
    document.check_version(FORMAT_VERSION)
    return document.validate(SavedProse, remedy=_REMEDY)
