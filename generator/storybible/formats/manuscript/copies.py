"""Finding the files that only repeat others: a compiled manuscript, or what a sync tool leaves after a conflict."""

import re
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from pathlib import Path

from storybible.errors import has_paragraphs
from storybible.formats.folders import is_scrivener

OPENING_LETTERS = 25

# Dropbox, Nextcloud and Obsidian Sync; Syncthing; ownCloud.
_CONFLICT = re.compile(r"\([^()]*conflicted copy[^()]*\)|\.sync-conflict-\d|_conflict-\d", re.I)
# “Weir (1)”, “Weir 2” and “Weir-LAPTOP” may be chapters of their own, so their text must agree too.
_SUFFIX = re.compile(r"(.+?)(?: \(\d+\)| \d+| -? ?copy(?: \d+)?|-[A-Z][A-Z0-9-]+)")


def is_conflicted_copy(file: Path) -> bool:
    return bool(_CONFLICT.search(file.name))


def copies(documents: Mapping[Path, Sequence[str]]) -> Iterator[Path]:
    """Given each file's lines, yield those of which more than half is in files that are nearer the source."""
    if len(documents) < 2:
        return
    openings = {file: _openings(lines) for file, lines in documents.items()}
    sources: dict[str, Path] = {}
    for file in sorted(openings, key=lambda f: (has_paragraphs(f) and not is_scrivener(f), len(openings[f]))):
        own = openings[file]
        shared = Counter(sources[each] for each in own if each in sources)
        is_converted = has_paragraphs(file) and any(other.suffix != file.suffix for other in shared)
        is_joined = sum(2 * count > len(openings[other]) for other, count in shared.items()) > 1
        if 2 * shared.total() > len(own) and (is_converted or is_joined):
            yield file
            continue
        sources |= {each: file for each in own if each not in sources}
        original = file.with_stem(suffixed[1]) if (suffixed := _SUFFIX.fullmatch(file.stem)) else None
        if original in openings and 2 * len(own & openings[original]) > len(own):
            yield file


def _openings(lines: Sequence[str]) -> set[str]:
    """Fingerprint a document by the first letters of each line."""
    letters = (re.sub(r"\W|_", "", line[: 4 * OPENING_LETTERS]).casefold() for line in lines)
    return {each[:OPENING_LETTERS] for each in letters if len(each) >= OPENING_LETTERS}
