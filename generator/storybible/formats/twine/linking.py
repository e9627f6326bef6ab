"""Working out where links lead, with the whole story in view."""

import re
from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace

from storybible.findings import kinds
from storybible.formats.twine.code import Snippet
from storybible.formats.twine.draft import Draft, WrittenCall, WrittenLink
from storybible.grouping import grouped
from storybible.story.model import Link, LinkKind
from storybible.story.script.conditions import described
from storybible.story.script.language import MACRO, literal
from storybible.story.traversal import walk

MIN_PREFIX_LENGTH = 3
MIN_WORDS_IN_A_WIDGET = 5
MAX_TARGETS = 200

_GOES_BACK = re.compile(r"previous\s*\(|\(history:|\btrail\b|^[$_]?(?:return|back|last|prev)\w*$", re.I)
_RELOADS = re.compile(r"passage\(\)|State\.passage|\(passage:\s*\)'s name|passage\.name")
_VARIABLE = re.compile(r"(?:\bs\.)?[$\w]+")
_PREFIX = re.compile(r"""^(?:(["'])([^"']+)\1\s*\+|`?([^`$"'(]+?)[$…])""")
_NAVIGATING_NAME = re.compile(r"link|goto|choice|button|nav|exit|passage", re.I)


class Linker:
    def __init__(self, drafts: Mapping[str, Draft], scripts: Sequence[Draft], *, is_strict: bool) -> None:
        """`is_strict` says that the story's format takes spaces round a link's target literally."""
        self._drafts = drafts
        self._is_strict = is_strict
        self._by_trimmed_name = {name.strip(): name for name in drafts}
        self._values: defaultdict[str, dict[str, None]] = defaultdict(dict)
        self._homes: dict[str, Draft] = {}
        self._reach: dict[str, list[Link]] = {}
        self._storylets = {name: described(d.storylet) for name, d in drafts.items() if d.storylet}
        every = (*drafts.values(), *scripts)
        self._routine_links = grouped((w.routine, (w, d)) for d in every for w in d.links if w.routine)
        self._callees = grouped(
            (each.routine, each.call.name) for d in every for each in d.calls if each.routine
        )
        for draft in every:
            self._homes.update(dict.fromkeys(draft.words, draft))
            for name, values in draft.uses.values.items():
                self._values[name].update(dict.fromkeys(value for value in values if value in drafts))

    def links_of(self, draft: Draft) -> tuple[Link, ...]:
        links = [link for written in draft.links for link in self._resolve(written, draft)]
        links += [link for call in draft.calls if not call.routine for link in self._through(call)]
        line = draft.raw.line
        if draft.offers_storylets:
            links += [Link(name, LinkKind.COMPUTED, "", line, when) for name, when in self._storylets.items()]
        linked = {link.target for link in links}
        links += [Link(name, LinkKind.CHOICE, "", line) for name in draft.raw.onward if name not in linked]
        return tuple(sorted(dict.fromkeys(links), key=lambda link: link.line))

    def _resolve(self, written: WrittenLink, draft: Draft) -> list[Link]:
        link = written.link
        if not written.is_computed:
            is_link = link.target in self._drafts if written.is_guess else link.target
            return [self._spelled_right(link, draft)] if is_link else []
        if _RELOADS.fullmatch(link.target):
            return []
        targets = list(dict.fromkeys(self._candidates(link.target, draft)))[:MAX_TARGETS]
        if not targets and _GOES_BACK.search(link.target):
            draft.returns = True
            return []
        if targets and link.kind is LinkKind.INCLUDE:
            return [
                replace(link, target=t, condition=link.condition or f"{link.target} names it")
                for t in targets
            ]
        targets = targets or ([] if written.is_guess else [link.target])
        return [replace(link, target=target, kind=LinkKind.COMPUTED) for target in targets]

    def _spelled_right(self, link: Link, draft: Draft) -> Link:
        name = self._by_trimmed_name.get(link.target.strip())
        if link.target in self._drafts or name is None:
            return link
        if self._is_strict:
            problem = (
                f"The link to “{link.target}” and the passage “{name}” differ in their spaces, which this "
                "story format may not forgive."
            )
            draft.report(kinds.LINK_SPACING, problem, link.target, link.line)
        return replace(link, target=name)

    def _candidates(self, expression: str, draft: Draft) -> Iterator[str]:
        code = Snippet(expression, 0)
        prefix = _PREFIX.match(expression)
        if prefix and len(start := prefix[2] or prefix[3]) >= MIN_PREFIX_LENGTH:
            yield from (name for name in self._drafts if name.startswith(start) and name != draft.raw.name)
            return
        yield from (string.text for string in code.strings() if string.text in self._drafts)
        for name in _VARIABLE.findall(code.masked()):
            # What the passage itself has just put in a variable is likelier than what others do.
            own = [value for value in draft.uses.values.get(name, ()) if value in self._drafts]
            yield from own if own or name.startswith("_") else self._values.get(name, ())

    def _through(self, written: WrittenCall) -> Iterator[Link]:
        """Return the links that a passage has by calling a widget, a macro or a function."""
        call = written.call
        strings = [text for text in map(literal, call.arguments) if text is not None]
        named = [text for text in strings if text in self._drafts]
        links = self._links_in_routine(call.name)
        if call.name not in self._homes:
            name = call.name.removeprefix(MACRO)
            if named and _NAVIGATING_NAME.search(name):
                links = [Link("", LinkKind.COMPUTED, "", call.line)]
            elif name in self._drafts and call.name.startswith(MACRO) and call.is_needed:
                # Twine 1 lets <<Name>> stand for <<display "Name">>.
                links = [Link(name, LinkKind.INCLUDE, "", call.line)]
        for link in links:
            is_open = link.target not in self._drafts
            label = written.label or (strings[0] if is_open and strings else link.label)
            condition = " and ".join(filter(None, (written.condition, link.condition))) or None
            for target in named if is_open and named else [link.target]:
                if target in self._drafts or link.kind is LinkKind.COMPUTED:
                    yield Link(target, link.kind, label, call.line, condition)

    def _links_in_routine(self, routine: str) -> list[Link]:
        if routine not in self._reach:
            links = []
            for name in walk([routine], lambda caller: self._callees.get(caller, ())):
                for written, home in self._routine_links.get(name, ()):
                    for link in self._resolve(written, home):
                        if link.target in self._drafts:
                            links.append(link)
                        elif written.is_computed:
                            is_include = written.link.kind is LinkKind.INCLUDE
                            links.append(replace(link, kind=LinkKind.INCLUDE) if is_include else link)
                if name in self._homes and self._homes[name].words[name] >= MIN_WORDS_IN_A_WIDGET:
                    links.append(Link(self._homes[name].raw.name, LinkKind.INCLUDE, "", 0))
            self._reach[routine] = list(dict.fromkeys(links))[:MAX_TARGETS]
        return self._reach[routine]
