"""Resolves links with the whole story in view: computed targets, and links inherited from widgets and functions."""

import re
from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace

from storybible.findings import kinds
from storybible.findings.model import Finding
from storybible.formats.twine.scan.result import MAX_FINDINGS, CallSite, LinkSite, ScannedPassage
from storybible.formats.twine.scan.snippet import Snippet
from storybible.grouping import grouped
from storybible.story.model import Link, LinkKind
from storybible.story.script.conditions import described
from storybible.story.script.ir import MACRO, literal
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
    """`returning` gathers the passages that `links_of` finds to send the reader back to where they came from."""

    def __init__(
        self, passages: Mapping[str, ScannedPassage], scripts: Sequence[ScannedPassage], *, is_strict: bool
    ) -> None:
        """`is_strict` says that the story's format takes spaces round a link's target literally."""
        self.returning: set[ScannedPassage] = set()
        self._findings: defaultdict[ScannedPassage, list[Finding]] = defaultdict(list)
        self._passages = passages
        self._is_strict = is_strict
        self._by_trimmed_name = {name.strip(): name for name in passages}
        self._names_held: defaultdict[str, dict[str, None]] = defaultdict(dict)
        self._homes: dict[str, ScannedPassage] = {}
        self._inherited: dict[str, list[Link]] = {}
        self._storylets = {name: described(scan.storylet) for name, scan in passages.items() if scan.storylet}
        every = (*passages.values(), *scripts)
        self._routine_links = grouped(
            (s.routine, (s, scan)) for scan in every for s in scan.links if s.routine
        )
        self._callees = grouped(
            (each.routine, each.call.name) for scan in every for each in scan.calls if each.routine
        )
        for scan in every:
            self._homes.update(dict.fromkeys(scan.routine_words, scan))
            for name, values in scan.uses.strings.items():
                self._names_held[name].update(dict.fromkeys(value for value in values if value in passages))

    def links_of(self, scan: ScannedPassage) -> tuple[Link, ...]:
        links = [link for site in scan.links for link in self._resolve(site, scan)]
        links += [link for call in scan.calls if not call.routine for link in self._links_of_call(call)]
        line = scan.raw.line
        if scan.offers_storylets:
            links += [Link(name, LinkKind.COMPUTED, "", line, when) for name, when in self._storylets.items()]
        linked = {link.target for link in links}
        links += [Link(name, LinkKind.CHOICE, "", line) for name in scan.raw.onward if name not in linked]
        return tuple(sorted(dict.fromkeys(links), key=lambda link: link.line))

    def findings_of(self, scan: ScannedPassage) -> list[Finding]:
        """Return a scan's own findings, and those from `links_of`."""
        return [*scan.findings, *self._findings.get(scan, ())][:MAX_FINDINGS]

    def _resolve(self, site: LinkSite, scan: ScannedPassage) -> list[Link]:
        link = site.link
        if not site.is_computed:
            is_link = link.target in self._passages if site.is_speculative else link.target
            return [self._respaced(link, scan)] if is_link else []
        if _RELOADS.fullmatch(link.target):
            return []
        targets = list(dict.fromkeys(self._candidates(link.target, scan)))[:MAX_TARGETS]
        if not targets and _GOES_BACK.search(link.target):
            self.returning.add(scan)
            return []
        if targets and link.kind is LinkKind.INCLUDE:
            return [
                replace(link, target=t, condition=link.condition or f"{link.target} names it")
                for t in targets
            ]
        targets = targets or ([] if site.is_speculative else [link.target])
        return [replace(link, target=target, kind=LinkKind.COMPUTED) for target in targets]

    def _respaced(self, link: Link, scan: ScannedPassage) -> Link:
        name = self._by_trimmed_name.get(link.target.strip())
        if link.target in self._passages or name is None:
            return link
        if self._is_strict:
            problem = (
                f"The link to “{link.target}” and the passage “{name}” differ in their spaces, which this "
                "story format may not forgive."
            )
            place = (scan.raw.name, scan.raw.file, link.line)
            self._findings[scan].append(kinds.LINK_SPACING.finding(problem, *place, subjects=[link.target]))
        return replace(link, target=name)

    def _candidates(self, expression: str, scan: ScannedPassage) -> Iterator[str]:
        """Guess the passages that a computed target can name, from its prefix, its strings or its variables."""
        code = Snippet(expression, 0)
        prefix = _PREFIX.match(expression)
        if prefix and len(start := prefix[2] or prefix[3]) >= MIN_PREFIX_LENGTH:
            yield from (name for name in self._passages if name.startswith(start) and name != scan.raw.name)
            return
        yield from (string.text for string in code.strings() if string.text in self._passages)
        for name in _VARIABLE.findall(code.masked()):
            # What the passage itself has just put in a variable is likelier than what others do.
            own = [value for value in scan.uses.strings.get(name, ()) if value in self._passages]
            yield from own if own or name.startswith("_") else self._names_held.get(name, ())

    def _links_of_call(self, site: CallSite) -> Iterator[Link]:
        """Yield the callee's links. One whose target is unresolved goes to the passages that the arguments name."""
        call = site.call
        strings = [text for text in map(literal, call.arguments) if text is not None]
        named = [text for text in strings if text in self._passages]
        links = self._links_in_routine(call.name)
        if call.name not in self._homes:
            name = call.name.removeprefix(MACRO)
            if named and _NAVIGATING_NAME.search(name):
                links = [Link("", LinkKind.COMPUTED, "", call.line)]
            elif name in self._passages and call.name.startswith(MACRO) and call.is_needed:
                # Twine 1 lets <<Name>> stand for <<display "Name">>.
                links = [Link(name, LinkKind.INCLUDE, "", call.line)]
        for link in links:
            is_parameter = link.target not in self._passages
            label = site.label or (strings[0] if is_parameter and strings else link.label)
            condition = " and ".join(filter(None, (site.condition, link.condition))) or None
            for target in named if is_parameter and named else [link.target]:
                if target in self._passages or link.kind is LinkKind.COMPUTED:
                    yield Link(target, link.kind, label, call.line, condition)

    def _links_in_routine(self, routine: str) -> list[Link]:
        if routine not in self._inherited:
            links = []
            for name in walk([routine], lambda caller: self._callees.get(caller, ())):
                for site, home in self._routine_links.get(name, ()):
                    for link in self._resolve(site, home):
                        if link.target in self._passages:
                            links.append(link)
                        elif site.is_computed:
                            is_include = site.link.kind is LinkKind.INCLUDE
                            links.append(replace(link, kind=LinkKind.INCLUDE) if is_include else link)
                if name in self._homes and self._homes[name].routine_words[name] >= MIN_WORDS_IN_A_WIDGET:
                    links.append(Link(self._homes[name].raw.name, LinkKind.INCLUDE, "", 0))
            self._inherited[routine] = list(dict.fromkeys(links))[:MAX_TARGETS]
        return self._inherited[routine]
