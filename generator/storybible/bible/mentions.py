"""Finding every place where known names stand in a text."""

import re
import unicodedata
from collections.abc import Mapping
from dataclasses import dataclass, field

from storybible.bible.model import Mention

# Scripts that put no space after a name: Thai, Lao, Myanmar, Khmer, Japanese, Chinese and Korean.
UNSPACED = "\u0e00-\u0eff\u1000-\u109f\u1780-\u17ff\u3040-\u30ff\u3400-\u9fff\uac00-\ud7a3\uf900-\ufaff"
# Accents and vowel signs, which `\w` leaves out.
MARKS = "\u0300-\u036f\u0591-\u05bd\u064b-\u065f\u0900-\u0963\u0981-\u0dff"

_TOKEN = re.compile(rf"[{UNSPACED}]|(?:[^\W_{UNSPACED}]|[{MARKS}])+|\S")
_SAME_MARK = str.maketrans("’‘ʼ‐‑", "'''--")


@dataclass
class _Node:
    """A trie of folded tokens. `spellings` are those that end here, each with its entity."""

    after: dict[str, "_Node"] = field(default_factory=dict)
    spellings: list[tuple[tuple[str, ...], str]] = field(default_factory=list)


class MentionFinder:
    """Finds whole-word spellings, the longest first, in time that does not depend on how many there are.

    A capital in a spelling must be there in the text, so "Rose" is not a rose. The reverse is allowed:
    "lantern" matches "Lantern", and "Rose" matches "ROSE".
    """

    def __init__(self, spellings: Mapping[str, str]) -> None:
        self._root = _Node()
        for spelling, name in sorted(spellings.items()):
            tokens = tuple(_plain(token) for token in _TOKEN.findall(spelling))
            node = self._root
            for token in tokens:
                node = node.after.setdefault(token.casefold(), _Node())
            node.spellings.append((tokens, name))

    def find(self, prose: str) -> tuple[Mention, ...]:
        matches = list(_TOKEN.finditer(prose))
        tokens = [_plain(match[0]) for match in matches]
        mentions = []
        resume = 0
        for index, token in enumerate(tokens):
            if index >= resume and token.casefold() in self._root.after:
                name, end = self._longest(tokens, index)
                if name is not None:
                    mentions.append(Mention(name, matches[index].start(), matches[end - 1].end()))
                    resume = end
        return tuple(mentions)

    def _longest(self, tokens: list[str], start: int) -> tuple[str | None, int]:
        found: tuple[str | None, int] = (None, start)
        node, end = self._root, start
        while end < len(tokens) and (step := node.after.get(tokens[end].casefold())):
            node, end = step, end + 1
            for spelling, name in node.spellings:
                if all(map(_keeps_capital, spelling, tokens[start:end])):
                    found = (name, end)
                    break
        return found


def _plain(token: str) -> str:
    return token if token.isascii() else unicodedata.normalize("NFC", token).translate(_SAME_MARK)


def _keeps_capital(spelled: str, written: str) -> bool:
    return not (spelled[0].isupper() and written[0].islower())
