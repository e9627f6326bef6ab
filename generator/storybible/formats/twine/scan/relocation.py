"""Copies a scan to other lines of its file. An edit near the top moves every passage, so this has to be quick."""

from collections.abc import Callable
from dataclasses import fields, replace
from functools import cache
from operator import attrgetter
from typing import Any, get_args

from storybible.formats.raw import RawPassage
from storybible.formats.twine.scan.result import CallSite, LinkSite, ScannedPassage
from storybible.formats.twine.scan.variable_uses import VariableUses
from storybible.story.model import Conditional, Link, VariableUse
from storybible.story.script.ir import ALWAYS, Node


def relocated(scan: ScannedPassage, raw: RawPassage) -> ScannedPassage:
    new, shift, uses = ScannedPassage(**vars(scan)), raw.line - scan.raw.line, scan.uses
    copies: dict[Node, Node] = {ALWAYS: ALWAYS}
    # A worklist, as nodes are shared, form cycles, and nest deeper than Python can recur.
    unlinked: list[tuple[object, list[str]]] = [(new, _code_fields(ScannedPassage))]

    def copy(code: Any) -> Any:
        """Copy a node, or a sequence of them. Its children stay the originals until the worklist is done."""
        kind: Any = type(code)
        if kind is list or kind is tuple:
            return kind(map(copy, code))
        if code not in copies:
            get_fields, children = _layout(kind)
            text, line, *arguments = get_fields(code)
            copies[code] = node = kind(*arguments, text=text, line=line and line + shift)
            if children:
                unlinked.append((node, children))
        return copies[code]

    new.raw, new.line_marks = raw, tuple([(offset, line + shift) for offset, line in scan.line_marks])
    new.links = [LinkSite(_shifted(site.link, shift), *site[1:]) for site in scan.links]
    new.calls = [CallSite(copy(site.call), *site[1:]) for site in scan.calls]
    new.conditionals = [Conditional(c.start, c.end, copy(c.test), c.spot) for c in scan.conditionals]
    new.findings = [replace(finding, line=finding.line and finding.line + shift) for finding in scan.findings]
    variables = {VariableUse(u.name, u.line and u.line + shift, u.is_set): None for u in uses.variables}
    new.uses = VariableUses(variables, uses.strings, uses.literals, uses.booleans)
    for owner, names in unlinked:
        for name in names:
            if code := getattr(owner, name):
                setattr(owner, name, copy(code))
    return new


def _shifted(link: Link, shift: int) -> Link:
    return Link(link.target, link.kind, link.label, link.line + shift, link.condition)


@cache
def _code_fields(kind: Any) -> list[str]:
    """Return the names of a dataclass's fields that hold nodes."""

    def holds_nodes(hint: Any) -> bool:
        return (isinstance(hint, type) and issubclass(hint, Node)) or any(map(holds_nodes, get_args(hint)))

    return [field.name for field in fields(kind) if holds_nodes(field.type)]


@cache
def _layout(kind: Any) -> tuple[Callable[[Node], tuple[Any, ...]], list[str]]:
    return attrgetter("text", "line", *kind.__match_args__), _code_fields(kind)
