"""JSON and YAML files, validated by a model, with errors that give the line."""

import json
import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import Any, TypeVar

import yaml
from pydantic import BaseModel, ValidationError
from pydantic_core import ErrorDetails

from storybible.errors import StoryBibleError
from storybible.files.text import read_text
from storybible.files.yaml_loader import MAX_DEPTH, DataLoader, TextLoader, load_yaml
from storybible.wording import did_you_mean

KeyPath = Sequence[str | int]
"""The keys and list indexes that lead down to one value of a file."""
ModelT = TypeVar("ModelT", bound=BaseModel)

YAML_SUFFIXES = (".yml", ".yaml")
LINE_SUFFIXES = (".jsonl", ".ndjson")
DATA_SUFFIXES = (".json", *LINE_SUFFIXES, *YAML_SUFFIXES)

CONFLICT_MARKER = re.compile(r"^<{7}(?: |$)", re.MULTILINE)
_SURROGATE_ESCAPE = re.compile(r"\\u[dD][89a-fA-F]")
# Text copied from a web page has no-break spaces where YAML needs plain ones.
_PASTED_SPACES = re.compile(r"^[ \xa0]+|(?<=[:-])\xa0[ \xa0]*", re.MULTILINE)
_SHOWN_VALUE_LENGTH = 60


@dataclass(frozen=True)
class Document:
    """Parsed JSON or YAML, with its source text for looking up line numbers."""

    path: Path
    text: str
    data: Any
    first_line: int = 1
    loader: type[TextLoader] = TextLoader

    def validate(self, model: type[ModelT], *, remedy: str, at: KeyPath = ()) -> ModelT:
        """Check the data, or the part of it `at` a key path, against a model."""
        data = self.data
        for step in at:
            data = data[step]
        try:
            return model.model_validate(data)
        except ValidationError as error:
            # A misspelt key is reported as both unknown and missing. The first is the more useful.
            first = min(error.errors(), key=lambda details: details["type"] != "extra_forbidden")
            keys = (*at, *first["loc"])
            raise self.error(keys, explain(first, keys, model), remedy=remedy) from error

    def check_version(self, newest: int, at: KeyPath = ("format_version",)) -> None:
        """Refuse a file that a later release wrote. Of a version such as v1.2, only the 1 counts."""
        version = self.data
        for key in at:
            version = version.get(key) if isinstance(version, dict) else None
        if str(version or 0).lstrip("vV").split(".")[0] not in map(str, range(newest + 1)):
            problem = f"This file is in format {version}, and the newest that can be read here is {newest}."
            raise self.error(at, problem, remedy="Upgrade mkdocs-story-bible.")

    def error(self, keys: KeyPath, problem: str, *, remedy: str) -> StoryBibleError:
        return StoryBibleError(problem, remedy=remedy, file=self.path, line=self.line_of(keys))

    def line_of(self, keys: KeyPath) -> int:
        """Return the line of a value or, if it is missing, of its nearest ancestor."""
        node, line = self._root, 0
        for step in keys:
            if isinstance(node, yaml.MappingNode):
                key, node = next(((k, v) for k, v in node.value if k.value == str(step)), (None, node))
                line = key.start_mark.line if key else line
            elif isinstance(node, yaml.SequenceNode) and isinstance(step, int) and step < len(node.value):
                node = node.value[step]
                line = node.start_mark.line
        return line + self.first_line

    @cached_property
    def _root(self) -> Any:
        # JSON is YAML, apart from tabs and escaped surrogates, so one composer gives lines for both.
        try:
            return yaml.compose(_SURROGATE_ESCAPE.sub(r"\\u00", self.text.replace("\t", " ")), self.loader)
        except yaml.YAMLError:
            return None


def read_yaml(path: Path, *, loader: type[TextLoader] = DataLoader) -> Document:
    text = _PASTED_SPACES.sub(lambda match: " " * len(match[0]), read_text(path))
    return Document(path, text, load_yaml(text, path, loader), loader=loader)


def refuse_conflict_markers(text: str, path: Path, *, remedy: str, first_line: int = 1) -> None:
    if "<" * 7 in text and (marker := CONFLICT_MARKER.search(text)):
        line = first_line + text.count("\n", 0, marker.start())
        raise StoryBibleError("Git has left conflict markers here.", remedy=remedy, file=path, line=line)


def read_json(path: Path, *, remedy: str) -> Document:
    return parse_json(read_text(path), path, remedy=remedy)


def parse_json(text: str, path: Path, *, remedy: str, first_line: int = 1) -> Document:
    """Parse JSON that starts at `first_line` of a file."""

    def refuse(problem: str, offset: int) -> StoryBibleError:
        line = first_line + text.count("\n", 0, max(offset, 0))
        return StoryBibleError(problem, remedy=remedy, file=path, line=line)

    def unique(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
        mapping = dict(pairs)
        if len(mapping) < len(pairs):
            [(key, _)] = Counter(key for key, _ in pairs).most_common(1)
            raise refuse(f"“{key}” is given twice.", text.rfind(json.dumps(key, ensure_ascii=False)))
        return mapping

    def not_a_number(word: str) -> None:
        raise refuse(f"{word} is not a number that JSON allows.", text.find(word))

    too_deep = f"The file is nested past the limit of {MAX_DEPTH} levels."
    try:
        data = json.loads(text, object_pairs_hook=unique, parse_constant=not_a_number)
    except json.JSONDecodeError as error:
        refuse_conflict_markers(text, path, remedy=remedy, first_line=first_line)
        raise refuse(f"This is not valid JSON ({error.msg}, column {error.colno}).", error.pos) from error
    except RecursionError as error:
        raise refuse(too_deep, 0) from error
    except ValueError as error:
        raise refuse("A number in the file is too long.", 0) from error
    if _is_too_deep(data):
        raise refuse(too_deep, 0)
    if _SURROGATE_ESCAPE.search(text):
        # A truncated model reply can leave a lone surrogate, which cannot be encoded for output.
        data = json.loads(re.sub("[\ud800-\udfff]", "\ufffd", json.dumps(data, ensure_ascii=False)))
    return Document(path, text, data, first_line)


def _is_too_deep(data: Any) -> bool:
    level = [data] if isinstance(data, dict | list) else []
    for _ in range(MAX_DEPTH):
        level = [
            child
            for parent in level
            for child in (parent.values() if isinstance(parent, dict) else parent)
            if isinstance(child, (dict, list))
        ]
    return bool(level)


def explain(details: ErrorDetails, keys: KeyPath, model: type[BaseModel]) -> str:
    """Reword a pydantic validation error for an author."""
    # pydantic puts the names of a union's branches in the path too; they are not keys of the file.
    steps = [f"item {s + 1}" if isinstance(s, int) else s for s in keys if "[" not in str(s)]
    where = " › ".join(steps) or "The file"
    if details["type"] == "missing":
        return f"{where} is missing."
    if details["type"] == "extra_forbidden":
        return f"{where} is not a key that belongs here.{did_you_mean(str(keys[-1]), _known_keys(model))}"
    if details["type"] in ("model_type", "dict_type"):
        return f"{where} should hold “key: value” entries."
    if details["type"] in ("list_type", "tuple_type"):
        return f"{where} should be a list."
    if details["type"] == "value_error":
        return f"{where}: {details['msg'].removeprefix('Value error, ').rstrip('.')}."
    value = details["input"]
    found = "" if isinstance(value, dict | list) else f", not “{str(value)[:_SHOWN_VALUE_LENGTH]}”"
    rule = details["msg"].removeprefix("Input ").replace("a valid string", "text").split(", unable")[0]
    return f"{where} {rule[0].lower()}{rule[1:]}{', but is empty' if value is None else found}."


def _known_keys(model: type[BaseModel]) -> set[str]:
    schema = model.model_json_schema()
    return {key for part in (schema, *schema.get("$defs", {}).values()) for key in part.get("properties", {})}
