"""Scans a whole story. Some of what a scan needs to know comes from other scans, so a few passages are done again."""

import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from typing import NamedTuple

from storybible.findings.model import Finding
from storybible.formats.raw import RawPassage
from storybible.formats.twine.javascript.entry import function_names, template_texts
from storybible.formats.twine.roles import is_ignored
from storybible.formats.twine.scan.context import FixedText, StoryContext
from storybible.formats.twine.scan.result import ScannedPassage
from storybible.formats.twine.scan.scanner import Dialect
from storybible.formats.twine.scan.snippet import is_sentence
from storybible.formats.twine.scan_cache import interned, scan_passage
from storybible.formats.twine.unknown_macros import unknown_macros
from storybible.grouping import grouped
from storybible.memo import memoize
from storybible.story.script.ir import MACRO
from storybible.text import lexicon

MAX_ALTERNATIVES = 8
MAX_PRINTED_LENGTH = 2000

_CONTAINER = re.compile(r"""<<widget\s++["']?([\w-]++)["']?\s++container((?:[^<]++|<(?!</?widget))*+)""")
_WIDGET = re.compile(r"""<<widget\s++["']?([\w-]++)[^>]*+>>((?:[^<]++|<(?!</?widget))*+)""")
_GIVEN_TEXT = re.compile(r"(?:<<(?:print|[=-]) ?)?(?:_contents|[_$]args(?:\[0\]|\.raw))")
_MARKUP = re.compile(r"""<<[^>]*+>>|<[^<>]*+>|\[img\[[^\n]*?\]\]|@@[^;@]*+;|''|//|@@|[\\!:"“]""")
_SPEAKER = re.compile(r"[^\W\d_a-z][\w'’.-]*(?: [^\W\d_a-z][\w'’.-]*){0,2}")
_BLOCK_TAG = re.compile(r"<(?:div|p|blockquote|section|aside|center|li|h[1-6])\b", re.I)


def scan_story(
    raws: Mapping[str, RawPassage], raw_scripts: Sequence[RawPassage], dialect: Dialect
) -> tuple[dict[str, ScannedPassage], list[ScannedPassage], list[Finding]]:
    """Return the scans of the passages and of the scripts, and the findings about unknown macros."""
    every_raw = (*raws.values(), *raw_scripts)
    templates = [raw.text for raw in every_raw if _definitions(raw.text).has_templates]
    story = interned(_declarations([raw.text for raw in every_raw if not is_ignored(raw)], bool(templates)))
    scripts = [scan_passage(raw, dialect, story, raws) for raw in raw_scripts]
    passages = {name: scan_passage(raw, dialect, story, raws) for name, raw in raws.items()}

    every = [*passages.values(), *scripts]
    booleans = frozenset(name for scan in every for name in scan.uses.booleans)
    story = interned(replace(story, fixed_texts=_fixed_texts(every, templates), booleans=booleans))
    known = story.texts.keys() | booleans
    for name, scan in passages.items():
        if not scan.printed.isdisjoint(known):
            passages[name] = scan_passage(scan.raw, dialect, story, raws)

    findings, misspelt = unknown_macros([*passages.values(), *scripts], scripts, dialect.name)
    story = replace(story, misspelt_macros=misspelt)
    for name, scan in passages.items() if misspelt else ():
        if any(site.call.name.removeprefix(MACRO) in misspelt for site in scan.calls):
            passages[name] = scan_passage(scan.raw, dialect, story, raws)
    return passages, scripts, findings


class _Definitions(NamedTuple):
    """What searching a text finds. `containers` has each container widget, and whether it holds a block element."""

    functions: frozenset[str]
    containers: tuple[tuple[str, bool], ...]
    speech_widgets: tuple[tuple[str, str], ...]
    has_templates: bool


@memoize
def _definitions(text: str) -> _Definitions:
    functions = function_names(text) if "function" in text or "=>" in text else frozenset()
    containers = tuple((name, bool(_BLOCK_TAG.search(body))) for name, body in _CONTAINER.findall(text))
    return _Definitions(functions, containers, tuple(_speech_widgets(text)), "Template.add" in text)


def _speech_widgets(text: str) -> Iterator[tuple[str, str]]:
    """Yield each widget whose only words before its text are a name. "Note" and "Warning" are headings."""
    for widget, body in _WIDGET.findall(text):
        if given := _GIVEN_TEXT.search(body):
            label = " ".join(_MARKUP.sub(" ", body[: given.start()]).split())
            words = label.lower().replace(".", "").split()
            is_someone = any(
                w in lexicon.TITLES | lexicon.PEOPLE | lexicon.GIVEN_NAMES or not lexicon.is_english(w)
                for w in words
            )
            if _SPEAKER.fullmatch(label) and is_someone:
                yield widget.lower(), label


def _declarations(texts: list[str], has_templates: bool) -> StoryContext:
    found = [_definitions(text) for text in texts]
    containers = dict(container for each in found for container in each.containers)
    return StoryContext(
        functions=frozenset(name for each in found for name in each.functions),
        containers=frozenset(containers),
        block_containers=frozenset(name.lower() for name, is_block in containers.items() if is_block),
        speech_widgets=frozenset(dict(widget for each in found for widget in each.speech_widgets).items()),
        has_templates=has_templates,
    )


def _fixed_texts(scans: list[ScannedPassage], templates: list[str]) -> frozenset[FixedText]:
    """Find the variables that only ever hold one text, or one of a few sentences, and the templates that print one."""
    literals: dict[str, set[str | None]] = {}
    sentences: dict[str, dict[str, None]] = {}
    for scan in scans:
        for name, assigned in scan.uses.literals.items():
            literals.setdefault(name, set()).update(assigned)
            sentences.setdefault(name, {}).update(dict.fromkeys(filter(is_sentence, scan.uses.strings[name])))
    texts = {
        name: " / ".join(found) for name, found in sentences.items() if 0 < len(found) <= MAX_ALTERNATIVES
    }
    texts |= {name: text for name, found in literals.items() if len(found) == 1 for text in found if text}
    texts = {
        name: text
        for name, text in texts.items()
        if not name.startswith("_") and len(text) <= MAX_PRINTED_LENGTH
        if "." not in name or f"{name.rpartition('.')[0]}.*" not in literals
    }
    texts |= {name: text for source in templates for name, text in template_texts(source, texts)}
    setters = grouped((name, scan.raw.name) for scan in scans for name in scan.uses.literals if name in texts)
    return frozenset(FixedText(name, text, tuple(setters.get(name, ()))) for name, text in texts.items())
