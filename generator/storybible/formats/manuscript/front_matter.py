"""A Markdown file's YAML front matter, and the tags that follow from it."""

import re
from collections.abc import Iterator, Mapping
from contextlib import suppress
from pathlib import Path
from typing import Any, NamedTuple

from storybible.errors import StoryBibleError
from storybible.files.yaml_loader import TextLoader, load_yaml
from storybible.findings import kinds
from storybible.findings.model import Finding
from storybible.formats.manuscript.obsidian import without_placeholders
from storybible.text.words import words
from storybible.wording import SLIP_SCORE, did_you_mean

# These keys become tags, as a Twine passage would have them.
_TAGGED_KEYS = ("tension", "when", "date", "day", "time", "year")
_SWITCHES = ("flashback", "spoiler", "spoilers", "draft", "private")
_PUBLISHING_KEYS = ("publish", "published")
_OFF = ("false", "no", "off", "0")

_BLOCK = re.compile(r"\s*+---[ \t]*\n(.*?)\n(?:---|\.\.\.)[ \t]*(?:\n|\Z)", re.S)
_PLAIN_KEY = re.compile(r"[\w-]+:")
# A chapter may open with a rule, so any other block must look like entries from its first line to its last.
_ENTRY_LINE = re.compile(r"""\s*|[ \t].*|- .*|#.*|["']?\w[\w/-]*(?: [\w/-]+){0,3}["']? ?:(?: .*)?""")
_ENTRY = re.compile(r"""^[ \t]*+["']?(\w[\w /-]*+)["']?:(.*+(?:\n[ \t]*+- .*+)*+)""", re.M)


class FrontMatter(NamedTuple):
    """Keys are in lower case. `lines` has the line of each, from 1. `error` is why it is not valid YAML."""

    entries: Mapping[str, Any] = {}
    lines: Mapping[str, int] = {}
    error: StoryBibleError | None = None

    def text(self, key: str) -> str:
        return value if isinstance(value := self.entries.get(key), str) else ""

    def items(self, *keys: str) -> list[str]:
        """Return a list's items, however it was typed. YAML reads a bare `[[link]]` as a list in a list."""
        given: Any = next(filter(None, map(self.entries.get, keys)), [])
        return [item.strip() for item in (given.split(",") if isinstance(given, str) else _flat(given))]

    @property
    def tags(self) -> tuple[str, ...]:
        tags = [tag for item in self.items("tags", "tag") for tag in item.split()]
        tags += [key for key in _SWITCHES if (self.text(key) or "no").lower() not in _OFF]
        is_held = any(self.text(key).lower() in _OFF for key in _PUBLISHING_KEYS)
        tags += ["draft"] * (is_held or "draft" in words(self.text("status")))
        return (
            *(tag.lstrip("#") for tag in tags),
            *(f"{key}:{self.text(key)}" for key in _TAGGED_KEYS if self.text(key)),
        )

    def faults(self, file: Path) -> Iterator[Finding]:
        if self.error:
            yield kinds.BAD_FRONT_MATTER.finding(
                self.error.problem, None, file, self.error.line, subjects=[file.name]
            )

    def misspelt_keys(self, file: Path) -> Iterator[Finding]:
        """Front matter is shared with other programs, so only a key that is nearly one of ours is remarked on."""
        ours = {"title", "tags", "tag", *_TAGGED_KEYS, *_SWITCHES, *_PUBLISHING_KEYS}
        for key in (key for key in self.entries if key not in ours):
            if hint := did_you_mean(key, ours - self.entries.keys(), SLIP_SCORE):
                problem = f"“{key}” in the front matter is not used.{hint}"
                yield kinds.MISSPELT_KEY.finding(problem, None, file, self.lines.get(key), subjects=[key])


def split_front_matter(text: str, file: Path) -> tuple[FrontMatter, str]:
    """Return it and the rest of the text, which keeps its line numbers."""
    match = _BLOCK.match(text)
    is_entries = match and ":" in match[1] and all(map(_ENTRY_LINE.fullmatch, match[1].split("\n")))
    if not (match and (is_entries or _PLAIN_KEY.match(match[1]))):
        return FrontMatter(), text
    block = "\n" * text.count("\n", 0, match.start(1)) + without_placeholders(match[1])
    keys = ((_ENTRY.match(line), number) for number, line in enumerate(block.split("\n"), 1))
    lines = {key[1].strip().lower(): number for key, number in reversed(list(keys)) if key}
    try:
        entries, error = _load(block, file), None
    except StoryBibleError as fault:
        entries, error = _salvaged(block, file), fault
    return FrontMatter(entries, lines, error), "\n" * match[0].count("\n") + text[match.end() :]


def _load(block: str, file: Path) -> dict[str, Any]:
    entries = load_yaml(block, file, TextLoader)
    if not isinstance(entries, dict):
        problem = "The lines between the two --- are not “key: value” entries, with a space after each colon."
        raise StoryBibleError(problem, remedy="", file=file, line=2)
    return {str(key).lower(): value for key, value in entries.items()}


def _salvaged(block: str, file: Path) -> dict[str, Any]:
    """Read each entry on its own, so that one bad line cannot cancel a `spoiler: yes` on another."""
    entries: dict[str, Any] = {}
    for name, typed in _ENTRY.findall(block):
        key = name.strip().lower()
        value: Any = re.sub(r"\s*\n\s*- ", ", ", re.sub(r"[\[\]\"]", "", typed)).strip(" ,")
        with suppress(StoryBibleError):
            value = _load(f"value: {typed}", file)["value"]
        if key in entries and key in ("tags", "tag"):
            value = [entries[key], value]
        is_hiding = key in entries and (key in _PUBLISHING_KEYS) == (str(entries[key]).lower() in _OFF)
        entries[key] = entries[key] if is_hiding and key in (*_SWITCHES, *_PUBLISHING_KEYS) else value
    return entries


def _flat(value: Any) -> Iterator[str]:
    if isinstance(value, list):
        for item in value:
            yield from _flat(item)
    elif isinstance(value, str):
        yield value
