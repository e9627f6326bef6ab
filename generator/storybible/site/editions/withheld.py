"""Which passages are kept from readers, and why. Marks are matched loosely, as a missed one would leak."""

import re
from collections.abc import Iterator
from enum import StrEnum

from rapidfuzz import fuzz

from storybible.bible.canon import Canon
from storybible.findings import kinds
from storybible.formats import file_names
from storybible.formats.registry import is_linear
from storybible.grouping import grouped
from storybible.play.play import Reachability
from storybible.routes.queries import Routes
from storybible.story.model import Passage, Role, Story
from storybible.text.lexicon import FUNCTION_WORDS
from storybible.text.words import words

SPOILER = "spoiler"
MIN_SIMILARITY = 85
UNFINISHED = ("draft", "wip")
DRAFT_TAGS = (*UNFINISHED, "private", "unpublished")
ANNOTATION_TAG = "annotation"
NOTE_TAGS = ("notes", "todo")

_SPOILER_WORD = re.compile(SPOILER, re.I)  # A prefilter for the slow pattern below.
_SPOILER_MARKUP = re.compile(
    # A tag where its format reads none, such as on a line of Yarn, or in front matter that is never closed.
    r"(?<![\w&])# ?spoilers?\b|^\W{0,3}(?:tags?\W{0,2}:.*spoiler|spoilers?\W{0,2}:)"
    # Other tools' spoiler blocks. We do not parse where they end, so the whole passage is withheld.
    r"|^\s*(?:!!!|\?\?\?\+?|:::+) *\W?spoiler|<(?:details|summary)\b.{0,40}spoiler|\[spoilers?\]",
    re.I | re.M,
)
_BRACKETED = re.compile(r"[\[({#][^\])}]*")
_OPENING_MARKS = "\"'`[>|"


class WithheldReason(StrEnum):
    """Each value completes “Readers will not see this passage, as …”."""

    SPOILER = "it is marked as a spoiler"
    DRAFT = "it is marked as a draft"
    NOTES = "its heading is that of notes, and not of a chapter"
    BEHIND = "it can be reached only through a spoiler or a draft"
    UNREACHABLE = "no way to it has been found"


def withheld_passages(story: Story, routes: Routes, canon: Canon) -> dict[str, WithheldReason]:
    """A mark also hides what is reachable only through it, except for a manuscript's draft, which is skipped."""
    drafts = list(_marked_drafts(story))
    spoilers = [name for name in (*_marked_spoilers(story), *canon.spoilers) if name in story.passages]
    gates = spoilers if is_linear(story) else (*spoilers, *drafts)
    behind = routes.only_through(part for name in gates for part in (name, *story.passages[name].parts))
    return (
        dict.fromkeys(_unreachable(story, routes, canon), WithheldReason.UNREACHABLE)
        | dict.fromkeys(sorted(behind), WithheldReason.BEHIND)
        | dict.fromkeys(_sections_of_notes(story), WithheldReason.NOTES)
        | dict.fromkeys(drafts, WithheldReason.DRAFT)
        | dict.fromkeys(spoilers, WithheldReason.SPOILER)
    )


def _marked_drafts(story: Story) -> Iterator[str]:
    """File names count only if fewer than half say “draft”, since a whole book is often called one."""
    files = {passage.file for passage in story.passages.values()}
    named = {file for file in files if _names_a_draft(file.stem)}
    named = named if 2 * len(named) < len(files) else set()
    for name, passage in story.passages.items():
        # A chapter with no heading is called by its file's name.
        bracketed = _BRACKETED.findall(name) if name != passage.file.stem else []
        marks = (*bracketed, *(part for tag in passage.tags for part in re.split("[/,]", tag)))
        if passage.file in named or any(map(_says_draft, marks)):
            yield name


def _names_a_draft(stem: str) -> bool:
    """True for “5 (private)” and “5 rough draft”, but not for the title “5 The Draft”."""
    own = file_names.numbering(stem)
    title = [word for word in own.title if word.isalpha()] if own else []
    is_called_one = bool(title) and title[-1] in UNFINISHED and title[0] not in FUNCTION_WORDS
    return is_called_one or any(map(_says_draft, _BRACKETED.findall(stem)))


def _says_draft(mark: str) -> bool:
    return mark.strip("[({# ").casefold() in DRAFT_TAGS


def _sections_of_notes(story: Story) -> Iterator[str]:
    """A book in one file often ends with its author's notes and cut scenes."""
    files = grouped((p.file, p.name) for p in story.passages.values() if is_linear(story))
    for headings in (headings for headings in files.values() if headings[1:]):
        others = [heading for heading in headings if not file_names.numbering(heading)]
        says_notes = file_names.says_notes if headings[len(others) + 1 :] else file_names.says_set_aside
        yield from filter(says_notes, others)


def _marked_spoilers(story: Story) -> Iterator[str]:
    yield from (
        f.passage
        for f in story.findings
        if f.passage and f.kind is kinds.BAD_HEADER and any(map(_says_spoiler, f.subjects))
    )
    for name, passage in story.passages.items():
        # A title may be “The Spoilers”, so in a title or a file name the word counts only in brackets.
        bracketed = _BRACKETED.findall(f"{name}) {passage.file.stem}")
        folder = (
            [passage.file.parent.name]
            if words(passage.file.parent.name) in ([SPOILER], [f"{SPOILER}s"])
            else []
        )
        has_markup = _SPOILER_WORD.search(passage.source) and _SPOILER_MARKUP.search(passage.source)
        if has_markup or any(map(_says_spoiler, (*passage.tags, *bracketed, *folder))):
            yield name


def _says_spoiler(text: str) -> bool:
    return any(SPOILER in word or fuzz.ratio(word, SPOILER) >= MIN_SIMILARITY for word in words(text))


def _unreachable(story: Story, routes: Routes, canon: Canon) -> list[str]:
    """A passage with no link to it still counts as reachable if some script has its name in a string."""
    told = {name: passage for name, passage in story.passages.items() if passage.role is Role.STORY}
    linked = {name for name, p in told.items() if not routes.linked.isdisjoint((name, *p.parts))}
    ruled_out = {name for name in told if routes.answer(name) is Reachability.NO} | {
        name
        for name, passage in told.items()
        if _is_a_note(passage)
        and name not in (*routes.starts[:1], *canon.starts)
        and not routes.links_in(name)
    }
    unlinked = {name: told[name] for name in told if name not in linked and name not in ruled_out}
    _remove_named(
        unlinked,
        [*story.scripts, *(p for n, p in story.passages.items() if n not in unlinked and n not in ruled_out)],
    )
    if 2 * len(unlinked) > len(told):
        # Scripts must be computing the names, so assume that any passage with code or links is reachable.
        _remove_named(
            unlinked, [unlinked.pop(name) for name, p in list(unlinked.items()) if p.script or p.links]
        )
    notes = [name for name, passage in story.passages.items() if passage.has_tag(ANNOTATION_TAG)]
    return [*notes, *(name for name in told if name in ruled_out or name in unlinked)]


def _remove_named(unlinked: dict[str, Passage], pending: list[Passage]) -> None:
    """Remove from `unlinked` all that the `pending` passages link to or name, transitively."""
    while pending and unlinked:
        passage = pending.pop()
        targets = {link.target for link in passage.links}
        for name in [name for name, other in unlinked.items() if name in targets or _names(passage, other)]:
            pending.append(unlinked.pop(name))


def _is_a_note(passage: Passage) -> bool:
    return passage.has_tag("note", *NOTE_TAGS) or any(word in NOTE_TAGS for word in words(passage.name)[:1])


def _names(passage: Passage, other: Passage) -> bool:
    """Tell whether a passage's source quotes the other's name, or one of its tags, by which a script can pick it."""
    source = passage.source
    return any(
        f"{mark}{key}" in source
        for key in (other.name, *other.tags)
        if key in source
        for mark in _OPENING_MARKS
    )
