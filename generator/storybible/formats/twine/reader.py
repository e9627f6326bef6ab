"""Turning the passages of a Twine story into prose, links and variables."""

import re
from collections.abc import Mapping
from dataclasses import replace
from pathlib import Path

from storybible.errors import shown_path
from storybible.findings import kinds
from storybible.findings.model import Finding, Severity
from storybible.formats.raw import RawPassage, RawStory
from storybible.formats.twine.code import Snippet, is_sentence
from storybible.formats.twine.dialects.choosing import guess_format, named_format
from storybible.formats.twine.dialects.scanner import Scanner
from storybible.formats.twine.dialects.showing import Known
from storybible.formats.twine.draft import Draft
from storybible.formats.twine.javascript.translator import function_names, run_script, template_texts
from storybible.formats.twine.linking import Linker
from storybible.formats.twine.program import program_of
from storybible.formats.twine.rescanning import scanning
from storybible.formats.twine.unknown_macros import unknown_macros
from storybible.grouping import grouped
from storybible.story.model import UNTITLED, Passage, Role, Story
from storybible.story.script.language import (
    Assign,
    Call,
    Choice,
    Constant,
    Node,
    Operation,
    Variable,
    nodes_in,
)
from storybible.story.script.values import UNKNOWN
from storybible.text.lexicon import word_set
from storybible.wording import did_you_mean

MAX_ALTERNATIVES = 8
MAX_PRINTED_LENGTH = 2000

_INTERFACE_NAMES = word_set("""
    PassageHeader PassageFooter StoryInterface StoryCaption StoryMenu StoryBanner StorySubtitle StoryAuthor
    StoryDisplayTitle StoryShare MenuOptions MenuShare MenuStory""")
_SETUP_NAMES = {"StoryInit", "PassageReady", "PassageDone"}
_TAGS = {
    "header": (Role.INTERFACE, ("harlowe", "snowman")),
    "footer": (Role.INTERFACE, ("harlowe", "snowman")),
    "startup": (Role.CODE, ("harlowe",)),
    "init": (Role.CODE, ("sugarcube",)),
    "widget": (Role.CODE, ("sugarcube",)),
}
"""The role that each special tag gives a passage, and the formats that know the tag."""
_WRAPPER = re.compile(r"""<<widget\s++["']?([\w-]++)["']?\s++container((?:[^<]++|<(?!</?widget))*+)""")
_BLOCK_TAG = re.compile(r"<(?:div|p|blockquote|section|aside|center|li|h[1-6])\b", re.I)
_UNREAD_NAMES = {"StorySettings", "StoryIncludes"}
_UNREAD_TAGS = {"annotation", "twee2", "debug-startup", "debug-header", "debug-footer"}


def read_twine(raw: RawStory, format: str | None) -> Story:
    findings = list(raw.findings)
    written = _by_name([passage for passage in raw.passages if _is_passage(passage)], findings)
    scripts = [Draft(passage) for passage in raw.passages if "script" in _tags(passage)]
    named = named_format(format or raw.format)
    scanner = named or guess_format(p.text for p in written.values() if not _is_unread(p))
    drafts = _scan(written, scripts, scanner)
    linker = Linker(drafts, scripts, is_strict=named is not None and scanner.FORMAT != "sugarcube")
    passages = {name: _finish(draft, linker, scanner) for name, draft in drafts.items()}
    findings += dict.fromkeys(finding for draft in drafts.values() for finding in draft.findings)
    findings += unknown_macros([*drafts.values(), *scripts], scripts, scanner.FORMAT)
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
        scanner.FORMAT,
        passages,
        tuple(findings),
        tuple(_finish(script, linker, scanner) for script in scripts),
        tuple(dict.fromkeys(name for draft in drafts.values() for name in draft.menu if name in passages)),
        program_of(drafts, scripts, scanner.FORMAT),
    )


def read_twine_condition(story: Story, text: str) -> Node | None:
    draft, code = Draft(RawPassage("", text, Path(), 1, 1)), Snippet(text, 0)
    scanner = (named_format(story.format) or Scanner)(code, draft, Known(story.passages))
    test = scanner.expression(code.part(0))
    parts = list(nodes_in([test]))
    is_unclear = any(
        isinstance(node, Assign)
        or (isinstance(node, Operation) and node.operator == "unknown")
        or (isinstance(node, Constant) and node.value is UNKNOWN)
        for node in parts
    )
    # Where the terminal has swallowed “$gold”, what is left has no variable.
    return None if is_unclear or not any(isinstance(node, Variable | Call) for node in parts) else test


def _tags(passage: RawPassage) -> set[str]:
    return {tag.casefold() for tag in passage.tags}


def _is_passage(passage: RawPassage) -> bool:
    return passage.name not in ("StoryTitle", "StoryData") and not _tags(passage) & {"script", "stylesheet"}


def _is_unread(passage: RawPassage) -> bool:
    """Notes, pictures and settings, in which a link or a name means nothing."""
    tags = _tags(passage)
    return passage.name in _UNREAD_NAMES or any(t in _UNREAD_TAGS or t.startswith("twine.") for t in tags)


def _role(passage: RawPassage, format: str | None) -> Role:
    tags = _tags(passage)
    roles = {role for tag, (role, formats) in _TAGS.items() if tag in tags and format in (*formats, None)}
    if Role.CODE in roles or _is_unread(passage) or passage.name in _SETUP_NAMES or "script" in tags:
        return Role.CODE
    return Role.INTERFACE if roles or passage.name in _INTERFACE_NAMES else Role.STORY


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


def _scan(
    written: Mapping[str, RawPassage], scripts: list[Draft], scanner: type[Scanner]
) -> dict[str, Draft]:
    """Scan every passage, and again those that print a variable whose text has turned out to be known."""

    def scan(passage: RawPassage, known: Known) -> Draft:
        draft = Draft(passage)
        if not _is_unread(passage):
            scanner(Snippet(passage.text, 0), draft, known).scan()
        return draft

    code = [p.text for p in (*written.values(), *(s.raw for s in scripts)) if "Template.add" in p.text]
    sources = [p.text for p in (*written.values(), *(script.raw for script in scripts)) if not _is_unread(p)]
    wrappers = dict(found for text in sources for found in _WRAPPER.findall(text))
    known = Known(
        written,
        has_templates=bool(code),
        functions={
            name for text in sources if "function" in text or "=>" in text for name in function_names(text)
        },
        wrappers=wrappers.keys(),
        boxes={name.lower() for name, body in wrappers.items() if _BLOCK_TAG.search(body)},
    )
    for script in scripts:
        code_only = Snippet(script.raw.text, 0)
        run_script(code_only, scanner(code_only, script, known))
    first_scan = scanning(scan, known, scanner.FORMAT)
    drafts = {name: first_scan(passage) for name, passage in written.items()}
    everything = [*drafts.values(), *scripts]
    texts = _known_texts(everything)
    texts |= {name: text for source in code for name, text in template_texts(source, texts)}
    setters = grouped(
        (name, draft.raw.name) for draft in everything for name in draft.uses.fixed if name in texts
    )
    known = replace(
        known,
        texts=texts,
        setters=setters,
        switches={name for draft in everything for name in draft.uses.switches},
    )
    changed, second_scan = texts.keys() | known.switches, scanning(scan, known, scanner.FORMAT)
    return {name: d if d.printed.isdisjoint(changed) else second_scan(d.raw) for name, d in drafts.items()}


def _known_texts(drafts: list[Draft]) -> dict[str, str]:
    """Find the variables that only ever hold one text, or one of a few sentences."""
    fixed: dict[str, set[str | None]] = {}
    sentences: dict[str, dict[str, None]] = {}
    for draft in drafts:
        for name, assigned in draft.uses.fixed.items():
            fixed.setdefault(name, set()).update(assigned)
            sentences.setdefault(name, {}).update(dict.fromkeys(filter(is_sentence, draft.uses.values[name])))
    texts = {
        name: " / ".join(found) for name, found in sentences.items() if 0 < len(found) <= MAX_ALTERNATIVES
    }
    texts |= {name: text for name, values in fixed.items() if len(values) == 1 for text in values if text}
    return {
        name: text
        for name, text in texts.items()
        if not name.startswith("_") and len(text) <= MAX_PRINTED_LENGTH
        if "." not in name or f"{name.rpartition('.')[0]}.*" not in fixed
    }


def _finish(draft: Draft, linker: Linker, scanner: type[Scanner]) -> Passage:
    raw, prose, links = draft.raw, draft.finish(), linker.links_of(draft)
    role, linked = _role(raw, scanner.FORMAT), {written.link.target for written in draft.links}
    is_seen = role is Role.STORY or (raw.name not in _SETUP_NAMES and any(map(str.isalpha, prose)))
    outermost_first = sorted(draft.conditionals, key=lambda each: (-each.start, each.end))[::-1]
    return Passage(
        name=raw.name,
        source=raw.text,
        prose=prose if is_seen else "",
        file=raw.file,
        line=raw.line,
        tags=raw.tags,
        role=role,
        links=links,
        conditionals=tuple(outermost_first) if is_seen else (),
        variables=tuple(draft.uses.variables),
        line_marks=tuple(draft.prose.line_marks),
        returns=draft.returns,
        borrowed=tuple(dict.fromkeys(draft.borrowed)),
        script=[
            *draft.script,
            *(Choice(Constant(name), line=raw.line) for name in raw.onward if name not in linked),
        ],
    )
