"""Turns the raw passages of a Twine story into a `Story`."""

from pathlib import Path

from storybible.errors import shown_path
from storybible.findings import kinds
from storybible.findings.model import Finding, Severity
from storybible.formats.raw import RawPassage, RawStory
from storybible.formats.twine.dialects.detection import guess_dialect, named_dialect
from storybible.formats.twine.dialects.plain import PLAIN
from storybible.formats.twine.linker import Linker
from storybible.formats.twine.program import program_of
from storybible.formats.twine.roles import SETUP_NAMES, is_ignored, is_passage, is_script, role_of
from storybible.formats.twine.scan.builder import PassageBuilder
from storybible.formats.twine.scan.context import StoryContext
from storybible.formats.twine.scan.result import ScannedPassage
from storybible.formats.twine.scan.scanner import PassageScanner
from storybible.formats.twine.scan.snippet import Snippet
from storybible.formats.twine.story_scan import scan_story
from storybible.story.model import UNTITLED, Passage, Role, Story
from storybible.story.script import ir
from storybible.story.script.values import UNKNOWN
from storybible.wording import did_you_mean


def read_twine(raw: RawStory, format: str | None) -> Story:
    findings = list(raw.findings)
    raws = _by_name([passage for passage in raw.passages if is_passage(passage)], findings)
    declared = named_dialect(format or raw.format)
    dialect = declared or guess_dialect(
        [passage.text for passage in raws.values() if not is_ignored(passage)]
    )
    scans, scripts, macro_findings = scan_story(raws, list(filter(is_script, raw.passages)), dialect)
    linker = Linker(scans, scripts, is_strict=declared is not None and dialect.name != "sugarcube")
    passages = {name: _passage(scan, linker, dialect.name) for name, scan in scans.items()}
    findings += dict.fromkeys(finding for scan in scans.values() for finding in linker.findings_of(scan))
    findings += macro_findings
    start = next((script.start for script in scripts if script.start in passages), raw.start)
    if start and start not in passages:
        findings.append(
            kinds.MISSING_START.finding(
                f"The story is set to start at “{start}”, but has no such passage.",
                file=raw.file,
                subjects=[start],
                remedy=did_you_mean(start, passages) or "Write it, or choose another start.",
                severity=Severity.CRITICAL,
            )
        )
    return Story(
        raw.title or UNTITLED,
        next((name for name in (start, "Start") if name in passages), None),
        dialect.name,
        passages,
        tuple(findings),
        tuple(_passage(script, linker, dialect.name) for script in scripts),
        tuple(dict.fromkeys(name for scan in scans.values() for name in scan.menu if name in passages)),
        program_of(scans, scripts, dialect.name),
    )


def read_twine_condition(story: Story, text: str) -> ir.Node | None:
    out, code = PassageBuilder(RawPassage("", text, Path(), 1, 1)), Snippet(text, 0)
    test = PassageScanner(code, named_dialect(story.format) or PLAIN, out, StoryContext()).expression(
        code.part(0)
    )
    parts = list(ir.nodes_in([test]))
    is_unclear = any(
        isinstance(node, ir.Assign)
        or (isinstance(node, ir.Operation) and node.operator == "unknown")
        or (isinstance(node, ir.Constant) and node.value is UNKNOWN)
        for node in parts
    )
    # If the shell has expanded “$gold” to nothing, what is left has no variable.
    return None if is_unclear or not any(isinstance(node, ir.Variable | ir.Call) for node in parts) else test


def _by_name(passages: list[RawPassage], findings: list[Finding]) -> dict[str, RawPassage]:
    found: dict[str, RawPassage] = {}
    for passage in passages:
        if earlier := found.get(passage.name):
            findings.append(
                kinds.DUPLICATE_PASSAGE.finding(
                    f"“{passage.name}” is also the name of the passage at {shown_path(earlier.file)}, "
                    f"line {earlier.line}.",
                    passage.name,
                    passage.file,
                    passage.line,
                    remedy="Only this later one counts: rename or remove one of them.",
                    severity=Severity.MINOR if earlier.text == passage.text else None,
                )
            )
        found[passage.name] = passage
    return found


def _passage(scan: ScannedPassage, linker: Linker, format: str | None) -> Passage:
    raw, links, role = scan.raw, linker.links_of(scan), role_of(scan.raw, format)
    is_seen = role is Role.STORY or (raw.name not in SETUP_NAMES and any(map(str.isalpha, scan.prose)))
    outermost_first = sorted(scan.conditionals, key=lambda each: (-each.start, each.end))[::-1]
    linked = {site.link.target for site in scan.links}
    onward = [ir.Choice(ir.Constant(name), line=raw.line) for name in raw.onward if name not in linked]
    return Passage(
        name=raw.name,
        source=raw.text,
        prose=scan.prose if is_seen else "",
        file=raw.file,
        line=raw.line,
        tags=raw.tags,
        role=role,
        links=links,
        conditionals=tuple(outermost_first) if is_seen else (),
        cues=tuple(scan.cues) if is_seen else (),
        variables=tuple(scan.uses.variables),
        line_marks=scan.line_marks,
        returns=scan.returns or scan in linker.returning,
        borrowed=tuple(dict.fromkeys(scan.borrowed)),
        script=[*scan.script, *onward],
    )
