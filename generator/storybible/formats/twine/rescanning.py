"""Keeping each passage's scan for as long as its text, and what it asked about the story, stay the same."""

from collections.abc import Callable, Container
from copy import copy
from dataclasses import replace

from storybible.formats.raw import RawPassage
from storybible.formats.twine.dialects.showing import Known
from storybible.formats.twine.draft import Draft, WrittenLink
from storybible.memo import Memory, is_remembering
from storybible.story.model import Link, VariableUse
from storybible.story.script.shape import shape_of

Scan = Callable[[RawPassage, Known], Draft]


class _Names(Container[str]):
    """The story's passage names, which note whether each that was `asked` for is among them."""

    def __init__(self, names: Container[str]) -> None:
        self._names = names
        self.asked: dict[object, bool] = {}

    def __contains__(self, name: object) -> bool:
        return self.asked.setdefault(name, name in self._names)


class _Kept:
    def __init__(self, scan: Scan, passage: RawPassage, known: Known) -> None:
        names = _Names(known.names)
        self._draft = draft = scan(passage, replace(known, names=names))
        self.asked = names.asked
        draft.finish()
        code = (draft.script, draft.routines, draft.before, draft.after, draft.ambient, draft.storylet)
        noted = ([each.call for each in draft.calls], [each.test for each in draft.conditionals])
        self._lines = [(node, node.line) for node in shape_of(code, noted).nodes if node.line]
        self._needed = [(each.call, each.call.is_needed) for each in draft.calls]

    def at(self, passage: RawPassage) -> Draft:
        """Return the draft as it was scanned, on the lines where the passage now stands. Its nodes are shared."""
        old, draft = self._draft, copy(self._draft)
        down = passage.line - old.raw.line
        draft.raw = passage
        draft.findings = [replace(each, line=each.line and each.line + down) for each in old.findings]
        for node, line in self._lines:
            node.line = line + down
        for call, is_needed in self._needed:
            call.is_needed = is_needed
        if down:
            draft.links = [_moved(written, down) for written in old.links]
            draft.prose, draft.uses = copy(old.prose), copy(old.uses)
            draft.prose.line_marks = [(at, line + down) for at, line in old.prose.line_marks]
            draft.uses.variables = {
                VariableUse(use.name, use.line and use.line + down, use.is_set): None
                for use in old.uses.variables
            }
        return draft


_scans = Memory[_Kept]()


def scanning(scan: Scan, known: Known, format: str | None) -> Callable[[RawPassage], Draft]:
    if not is_remembering():
        return lambda passage: scan(passage, known)
    told = repr(
        (
            format,
            known.texts,
            known.setters,
            known.has_templates,
            *map(sorted, (known.switches, known.functions, known.wrappers, known.boxes)),
        )
    )

    def rescan(passage: RawPassage) -> Draft:
        gap = passage.text_line and passage.text_line - passage.line
        key = (told, passage.name, passage.text, passage.tags, passage.file, gap)
        kept = _scans.recall(key)
        if not kept or any((name in known.names) != was for name, was in kept.asked.items()):
            kept = _scans.keep(key, _Kept(scan, passage, known))
        return kept.at(passage)

    return rescan


def _moved(written: WrittenLink, down: int) -> WrittenLink:
    link = written.link
    moved = Link(link.target, link.kind, link.label, link.line + down, link.condition, link.file)
    return WrittenLink(moved, written.is_computed, written.routine, written.is_guess)
