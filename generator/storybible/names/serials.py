"""Names that are not words: M.I.R.A., #4471, Unit 7."""

import re
from collections import Counter
from collections.abc import Iterable

from storybible.memo import memoize
from storybible.text import lexicon

REPEATED = 2

_SERIAL = re.compile(
    r"(?<![\w.#])((?:[A-Z]\.){2,}(?:[A-Z]\b)?|#\d{1,6}\b|[A-Z][a-z]+ #?\d{1,4}\b)(?=(?: ([a-z]+))?)"
)
_QUOTED_BEFORE = re.compile(rf"""["”’] (?:{"|".join(sorted(lexicon.QUOTING_VERBS))}) $""")
_NEARBY = 14


def serial_names(texts: Iterable[str]) -> list[str]:
    """Return those that speak. "Room 101" and "the U.S.A." have the same shape, and do not."""
    speeches: Counter[str] = Counter()
    for text in texts:
        for name, weight in _speeches_in(text):
            speeches[name] += weight
    return [name for name, weight in speeches.items() if weight >= REPEATED]


@memoize
def _speeches_in(text: str) -> tuple[tuple[str, int], ...]:
    found = []
    for match in _SERIAL.finditer(text):
        first = match[1].partition(" ")[0].lower()
        is_quoted = _QUOTED_BEFORE.search(text, max(0, match.start() - _NEARBY), match.start())
        if first not in lexicon.FUNCTION_WORDS and first not in lexicon.LABEL_WORDS:
            follows_speech = text[max(0, match.start() - 2) : match.start()] in ('" ', "” ", "’ ")
            speaks = match[2] in lexicon.SPEECH_VERBS
            found.append((match[1], REPEATED if is_quoted or (speaks and follows_speech) else int(speaks)))
    return tuple(found)


def without(names: list[str], text: str) -> str:
    """Put a pronoun in place of each, so that no part of one is taken for another name."""
    return _SERIAL.sub(lambda match: "it" if match[1] in names else match[0], text) if names else text
