"""Parses a JSON, JSON Lines or YAML file into a `Document`, without validating its contents."""

import re
from collections.abc import Mapping
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from storybible.errors import StoryBibleError
from storybible.files.documents import (
    DATA_SUFFIXES,
    LINE_SUFFIXES,
    YAML_SUFFIXES,
    Document,
    KeyPath,
    parse_json,
)
from storybible.files.text import read_text
from storybible.files.yaml_loader import DataLoader, load_yaml

_REMEDY = "Mend it there, or export the run again."
_TWO_RECORDS = re.compile(r"\s*\{[^\n]*\}[ \t]*\n\s*\{")


@dataclass(frozen=True)
class _EventListDocument(Document):
    """A top-level list of events, wrapped as `{"events": [...]}`."""

    def line_of(self, keys: KeyPath) -> int:
        return super().line_of(keys[1:])


@dataclass(frozen=True)
class _JsonLinesDocument(Document):
    """JSON Lines, wrapped as one export. `lines` maps each event index and header key to its line."""

    lines: Mapping[str | int, int] = field(default_factory=dict)

    def line_of(self, keys: KeyPath) -> int:
        return next((self.lines[step] for step in keys[:2] if step in self.lines), 1)


def read_data(path: Path) -> Document:
    return parse_data(read_text(path), path)


def parse_data(text: str, path: Path) -> Document:
    suffix = path.suffix.lower()
    if not text.strip():
        raise StoryBibleError("The file is empty.", remedy="Export the run again, or remove it.", file=path)
    if suffix in YAML_SUFFIXES or (suffix not in DATA_SUFFIXES and text.lstrip()[0] not in "[{"):
        document = Document(path, text, load_yaml(text, path, DataLoader))
    elif _TWO_RECORDS.match(text) or (suffix in LINE_SUFFIXES and text.lstrip()[0] != "["):
        return _parse_lines(text, path)
    else:
        document = parse_json(text, path, remedy=_REMEDY)
    if isinstance(document.data, list) and any(map(_is_event, document.data)):
        return _EventListDocument(path, text, {"events": document.data})
    return document


def _parse_lines(text: str, path: Path) -> Document:
    events: list[Any] = []
    export: dict[str, Any] = {}
    lines: dict[str | int, int] = {}
    for number, line in enumerate(text.split("\n"), 1):
        if not line.strip():
            continue
        record = parse_json(line, path, remedy=_REMEDY, first_line=number).data
        if not lines and isinstance(record, dict) and not _is_event(record):
            export = record
            lines.update(dict.fromkeys(record, number))
        else:
            lines[len(events)] = number
            events.append(record)
    return _JsonLinesDocument(path, text, export | {"events": events} if events else export, lines=lines)


def _is_event(record: Any) -> bool:
    return isinstance(record, dict) and not record.keys().isdisjoint(("source_agent", "description", "type"))
