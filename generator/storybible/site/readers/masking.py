"""Taking out of a visible passage what a hidden one puts there: its title, and text that it keeps in a variable."""

import re
from collections.abc import Collection
from dataclasses import replace

from storybible.story.model import Passage
from storybible.story.script.language import unknown
from storybible.text.words import folded

HIDDEN_CONDITION = "earlier choices allow"
MASK = "[…]"


def for_readers(passage: Passage, hidden: Collection[str]) -> Passage:
    """Also drop links to spoilers, and the code in conditions, whose variables' names can give as much away."""
    borrowed = [text for text, setter in passage.borrowed if setter in hidden and text]
    prose = _masked(passage.prose, borrowed)
    for link in passage.links:
        if link.target in hidden and link.label and folded(link.target) in folded(link.label):
            prose = _without_label(passage, prose, link.label, link.line)
    links = (
        replace(
            link, label=_masked(link.label, borrowed).strip(), condition=link.condition and HIDDEN_CONDITION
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
        ),
        variables=(),
        borrowed=(),
    )


def _masked(text: str, secrets: list[str]) -> str:
    for secret in sorted(secrets, key=len, reverse=True):
        text = _pattern(secret).sub(_mask, text)
    return text


def _without_label(passage: Passage, prose: str, label: str, line: int) -> str:
    """The same words elsewhere in the passage are the story's own, and stay."""
    pattern = _pattern(label)
    own = {found.start() for found in pattern.finditer(prose) if passage.line_at(found.start()) == line}
    return pattern.sub(lambda found: _mask(found) if found.start() in own or not own else found[0], prose)


def _pattern(text: str) -> re.Pattern[str]:
    return re.compile(r"\s+".join(map(re.escape, text.split())))


def _mask(found: re.Match[str]) -> str:
    """Keep the length, as quotes, lines and conditions are placed by their offsets."""
    length = len(found[0])
    return (MASK if length >= len(MASK) else "…").ljust(length)
