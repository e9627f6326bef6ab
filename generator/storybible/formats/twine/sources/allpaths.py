"""AllPaths output: one file a route, from which the passages and their links are put together again.

A route shows the link that it takes as a bare label and the others as `[unselected]`, so the labels
are found by aligning the versions of a passage.
"""

import re
from collections.abc import Mapping
from dataclasses import replace
from itertools import pairwise
from os.path import commonprefix
from pathlib import Path

from pydantic import BaseModel

from storybible.errors import StoryBibleError
from storybible.files.documents import read_json
from storybible.files.text import read_text
from storybible.findings import kinds
from storybible.formats.raw import RawPassage, RawStory, trimmed

MAPPING_FILE = "allpaths-passage-mapping.json"
MAX_LABEL_LENGTH = 400

_MARKER = re.compile(r"^\[PASSAGE: (.+)\][ \t]*$", re.M)
_LENGTH = re.compile(r"^Length: (\d{1,9}) passage", re.M)
_NOT_FOUND = "[Passage not found]"
_SLOT = "\0"
_BUILD_AGAIN = "Build the AllPaths output again, or name the story's Twee files instead."


class _Mapping(BaseModel):
    id_to_name: dict[str, str]


def looks_like_allpaths(text: str) -> bool:
    return bool(_MARKER.search(text))


def read_allpaths(files: list[Path]) -> RawStory:
    # The raw files keep their links, so they are preferred.
    files = [file for file in files if file.parent.name == "allpaths-raw"] or files
    story = RawStory(files[0])
    names = _read_names(story)
    versions: dict[str, dict[str | None, RawPassage]] = {}
    for file in files:
        route = _read_route(file, names)
        story.start = story.start or route[0].name
        for passage, following in pairwise([*route, None]):
            if passage and passage.text != _NOT_FOUND:
                versions.setdefault(passage.name, {}).setdefault(
                    following.name if following else None, passage
                )
    for seen in versions.values():
        texts = {target: p.text.replace("[unselected]", _SLOT) for target, p in seen.items() if target}
        first = next(iter(seen.values()))
        text = _with_links(texts) if texts else first.text.replace("[unselected]", "")
        story.passages.append(replace(first, text=text, onward=tuple(texts)))
    return story


def _read_names(story: RawStory) -> dict[str, str]:
    for folder in story.file.parents[:2]:
        if (folder / MAPPING_FILE).is_file():
            document = read_json(folder / MAPPING_FILE, remedy=_BUILD_AGAIN)
            return document.validate(_Mapping, remedy=_BUILD_AGAIN).id_to_name
    problem = f"Passages go by their ids, because {MAPPING_FILE} is missing."
    story.findings.append(kinds.MISSING_NAMES.finding(problem, file=story.file.parent))
    return {}


def _read_route(file: Path, names: Mapping[str, str]) -> list[RawPassage]:
    text = read_text(file)
    header, *parts = _MARKER.split(text)
    line, route = header.count("\n") + 1, []
    for key, body in zip(parts[::2], parts[1::2], strict=True):
        source, text_line = trimmed(body, line)
        route.append(RawPassage(names.get(key, key), source, file, line, text_line))
        line += body.count("\n")
    length = _LENGTH.search(header)
    if not route or (length and len(route) < int(length[1])):
        raise StoryBibleError(
            "This route stops before its last passage.", remedy=_BUILD_AGAIN, file=file, line=line
        )
    return route


def _with_links(texts: Mapping[str, str]) -> str:
    """Merge the versions of a passage, each under the name of the passage that it goes on to."""
    rests = dict(texts)
    if len(rests) == 1:
        [(target, text)] = rests.items()
        head, newline, last_line = text.replace(_SLOT, "").rpartition("\n")
        return head + newline + (f"[[{target}]]" if last_line == target else last_line)
    pieces = []
    while True:
        shared = commonprefix(list(rests.values()))  # noqa: RUF071 (these are texts, not paths)
        pieces.append(shared.replace(_SLOT, ""))
        rests = {target: rest[len(shared) :] for target, rest in rests.items()}
        taken = [target for target, rest in rests.items() if not rest.startswith(_SLOT)]
        other = next((rest[1:] for rest in rests.values() if rest.startswith(_SLOT)), None)
        length = _label_length(rests[taken[0]], other) if len(taken) == 1 and other is not None else None
        if length is None:
            return "".join(pieces) + max(rests.values(), key=len).replace(_SLOT, "")
        target, label = taken[0], rests[taken[0]][:length]
        pieces.append(f"[[{target}]]" if label == target else f"[[{label}->{target}]]")
        rests = {name: rest[length if name == target else 1 :] for name, rest in rests.items()}


def _label_length(labelled: str, after_slot: str) -> int | None:
    """Find where a label ends: from there the two versions agree as far as the next link."""
    second_best = None
    expected = after_slot[:MAX_LABEL_LENGTH]
    for length in range(1, min(len(labelled.partition(_SLOT)[0]), MAX_LABEL_LENGTH) + 1):
        text, slot, _ = labelled[length : length + MAX_LABEL_LENGTH].partition(_SLOT)
        if expected.startswith(text) if slot else text == expected:
            return length if text or second_best is None else second_best
        if second_best is None and _SLOT in expected and text.startswith(expected.partition(_SLOT)[0]):
            second_best = length
    return second_best
