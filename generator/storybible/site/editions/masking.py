"""Removes words from a passage. Its length is preserved, as quotes, lines and conditions refer to offsets."""

import re
from collections.abc import Collection, Iterable
from dataclasses import replace

from storybible.story.model import Cue, Passage
from storybible.story.script.ir import unknown
from storybible.text.words import Span, folded, without_spans

HIDDEN_CONDITION = "earlier choices allow"
MASK = "[…]"


def blanked(passage: Passage, spans: Iterable[Span]) -> Passage:
    """Replace spans of the prose with spaces, and keep the word count."""
    prose = without_spans(passage.prose, spans)
    cues = tuple(cue for cue in passage.cues if _is_left(cue, prose))
    return replace(passage, prose=prose, cues=cues, stated_words=passage.words)


def masked(passage: Passage, hidden: Collection[str], private: Collection[Span] = ()) -> Passage:
    """Remove the `private` spans, the titles of `hidden` passages, and text that those set through variables.

    Links to hidden passages go too. So does the code of every condition, as a variable's name can be a spoiler.
    """
    borrowed = [text for text, setter in passage.borrowed if setter in hidden and text]
    prose = _mask_all(without_spans(passage.prose, private), borrowed)
    gone = folded(" | ".join(passage.prose[start:end] for start, end in private))
    for link in passage.links:
        if link.target in hidden and link.label and folded(link.target) in folded(link.label):
            prose = _without_label(passage, prose, link.label, link.line)
    links = (
        replace(
            link,
            label="" if _is_gone(link.label, gone, prose) else _mask_all(link.label, borrowed).strip(),
            condition=link.condition and HIDDEN_CONDITION,
        )
        for link in passage.links
        if link.target not in hidden
    )
    return replace(
        passage,
        prose=prose,
        links=tuple(links),
        conditionals=tuple(
            replace(block, test=unknown(text=HIDDEN_CONDITION)) if block.condition else block
            for block in passage.conditionals
            if not any(start <= block.start and block.end <= end for start, end in private)
        ),
        variables=(),
        borrowed=(),
        cues=tuple(
            cue for cue in passage.cues if _is_left(cue, prose) and not _is_gone(cue.speaker, gone, prose)
        ),
    )


def _is_left(cue: Cue, prose: str) -> bool:
    return any(map(str.isalnum, prose[cue.start : cue.end]))


def _is_gone(text: str, gone: str, prose: str) -> bool:
    return bool(gone.strip()) and folded(text) in gone and folded(text) not in folded(prose)


def _mask_all(text: str, secrets: list[str]) -> str:
    for secret in sorted(secrets, key=len, reverse=True):
        text = _pattern(secret).sub(_mask, text)
    return text


def _without_label(passage: Passage, prose: str, label: str, line: int) -> str:
    """Mask a link's label on its own line. The same words elsewhere in the passage are prose, and stay."""
    pattern = _pattern(label)
    own = {found.start() for found in pattern.finditer(prose) if passage.line_at(found.start()) == line}
    return pattern.sub(lambda found: _mask(found) if found.start() in own or not own else found[0], prose)


def _pattern(text: str) -> re.Pattern[str]:
    return re.compile(r"\s+".join(map(re.escape, text.split())))


def _mask(found: re.Match[str]) -> str:
    length = len(found[0])
    return (MASK if length >= len(MASK) else "…").ljust(length)
