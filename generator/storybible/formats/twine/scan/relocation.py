"""Copies a scan to other lines of its file."""

from dataclasses import fields, replace
from functools import cache
from typing import Any, cast, get_args

from storybible.formats.raw import RawPassage
from storybible.formats.twine.scan.result import CallSite, LinkSite, ScannedPassage
from storybible.story.model import Conditional, Link, VariableUse
from storybible.story.script.language import ALWAYS, Node


def relocated(scan: ScannedPassage, raw: RawPassage) -> ScannedPassage:
    shift = raw.line - scan.raw.line
    copier = _NodeCopier(shift)
    copy = copier.copy
    uses = (VariableUse(use.name, use.line and use.line + shift, use.is_set) for use in scan.uses.variables)
    result = replace(
        scan,
        raw=raw,
        line_marks=tuple([(offset, line + shift) for offset, line in scan.line_marks]),
        links=[LinkSite(_shifted(site.link, shift), *site[1:]) for site in scan.links],
        calls=[CallSite(copy(site.call), *site[1:]) for site in scan.calls],
        conditionals=[
            Conditional(each.start, each.end, copy(each.test), each.spot) for each in scan.conditionals
        ],
        uses=replace(scan.uses, variables=dict.fromkeys(uses)),
        findings=[replace(finding, line=finding.line and finding.line + shift) for finding in scan.findings],
        script=copy(scan.script),
        routines=copy(scan.routines),
        before=copy(scan.before),
        after=copy(scan.after),
        ambient=copy(scan.ambient),
        storylet=copy(scan.storylet),
    )
    copier.finish()
    return result


def _shifted(link: Link, shift: int) -> Link:
    return Link(link.target, link.kind, link.label, link.line + shift, link.condition)


class _NodeCopier:
    """A deep copy with a worklist: nodes are shared, form cycles, and nest deeper than Python can recur."""

    def __init__(self, shift: int) -> None:
        self._shift = shift
        self._copies: dict[Node, Node] = {ALWAYS: ALWAYS}
        self._pending: list[Node] = []

    def copy(self, code: Any) -> Any:
        """Copy a node, a sequence of nodes or None. The copies are blank until `finish`."""
        if not code:
            return code
        if not isinstance(code, Node):
            return type(code)(map(self.copy, code))
        if code not in self._copies:
            self._copies[code] = object.__new__(type(code))
            self._pending.append(code)
        return self._copies[code]

    def finish(self) -> None:
        for node in self._pending:
            copy, kind = self._copies[node], cast(type, type(node))
            for name, holds_nodes in _fields(kind):
                setattr(copy, name, self.copy(getattr(node, name)) if holds_nodes else getattr(node, name))
            copy.line = node.line and node.line + self._shift


@cache
def _fields(kind: Any) -> list[tuple[str, bool]]:
    return [(field.name, _holds_nodes(field.type)) for field in fields(kind)]


def _holds_nodes(hint: Any) -> bool:
    return (isinstance(hint, type) and issubclass(hint, Node)) or any(map(_holds_nodes, get_args(hint)))
