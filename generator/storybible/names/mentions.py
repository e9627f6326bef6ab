"""Finding every place where known names stand in a text."""

import re
import unicodedata
from collections.abc import Mapping
from dataclasses import dataclass, field

from storybible.memo import Memory, is_remembering, memoize
from storybible.text import lexicon
from storybible.text.words import WORD, Mention

_AFTER_A_WORD = re.compile(r"\w ")
_SAME_MARK = str.maketrans("’‘‐‑", "''--")
# A word or one other character. A name may run over the end of a line, but not of a paragraph.
_TOKEN = re.compile(rf"[^\S\n]*+\n?[^\S\n]*+({WORD.pattern}|\S)")

_found = Memory[tuple[Mention, ...]]()


@dataclass
class _Node:
    """A trie of folded tokens. `spellings` are those that end here, each with its entity."""

    after: dict[str, "_Node"] = field(default_factory=dict)
    spellings: list[tuple[tuple[str, ...], str]] = field(default_factory=list)


class MentionFinder:
    """Finds whole-word spellings, the longest first, in time that hardly depends on how many there are.

    A capital in a spelling must be there in the text, so "Rose" is not a rose. The reverse is allowed:
    "lantern" matches "Lantern", and "Rose" matches "ROSE".
    """

    def __init__(self, spellings: Mapping[str, str]) -> None:
        self._root = _Node()
        self._openers: dict[str, list[tuple[str, str]]] = {}
        for spelling, name in sorted(spellings.items()):
            tokens = tuple(_plain(token) for token in _TOKEN.findall(spelling))
            node = self._root
            for token in tokens:
                node = node.after.setdefault(token.casefold(), _Node())
            node.spellings.append((tokens, name))
            self._openers.setdefault("".join(tokens[:1]).casefold(), []).append((spelling, name))

    def find(self, prose: str) -> tuple[Mention, ...]:
        if not self._openers:
            return ()
        if not is_remembering():
            return self._search(prose)
        # Only a spelling whose first word is in the text can matter, so a new name leaves other texts' mentions be.
        present = sorted(self._openers.keys() & _folded_tokens(prose))
        key = (prose, *(each for token in present for each in self._openers[token]))
        found = _found.recall(key)
        return _found.keep(key, self._search(prose)) if found is None else found

    def _search(self, prose: str) -> tuple[Mention, ...]:
        mentions = []
        resume = 0
        openers = self._root.after
        for token in _TOKEN.finditer(prose):
            word = token[1]
            if (word.lower() if word.isascii() else _plain(word).casefold()) not in openers:
                continue
            mention = self._longest(prose, token.start(1)) if token.start(1) >= resume else None
            if mention and not _is_other_word(prose, mention):
                mentions.append(mention)
                resume = mention.end
        return tuple(mentions)

    def _longest(self, prose: str, start: int) -> Mention | None:
        found = None
        node, end = self._root, start
        written: list[str] = []
        while node.after and (token := _TOKEN.match(prose, end)):
            written.append(_plain(token[1]))
            if (step := node.after.get(written[-1].casefold())) is None:
                break
            node, end = step, token.end()
            exact = tuple(written)
            fitting = [(s != exact, name) for s, name in node.spellings if s == exact or _fits(s, written)]
            if fitting:
                found = Mention(min(fitting)[1], start, end)
        return found


@memoize
def _folded_tokens(prose: str) -> frozenset[str]:
    return frozenset(_plain(token).casefold() for token in set(_TOKEN.findall(prose)))


def _plain(token: str) -> str:
    return token if token.isascii() else unicodedata.normalize("NFC", token).translate(_SAME_MARK)


def _fits(spelling: tuple[str, ...], written: list[str]) -> bool:
    """Allow "Relti pond" for "Relti Pond", but not "rose" for "Rose" or "the bell house" for "Bell House"."""
    lost = [w for s, w in zip(spelling, written, strict=True) if s[0].isupper() and w[0].islower()]
    if not lost:
        return True
    return (
        lost == written[1:] and lost[-1] in lexicon.PLACE_WORDS and not lexicon.is_english(written[0].lower())
    )


def _is_other_word(prose: str, mention: Mention) -> bool:
    """Leave out "Will you?", "I WILL" and the start of "Don't"."""
    if prose.startswith(("'t", "’t"), mention.end):
        return True
    written = prose[mention.start : mention.end]
    if written.islower() or written.lower() not in lexicon.VERB_NAMES:
        return False
    opens = not _AFTER_A_WORD.search(prose, max(0, mention.start - 2), mention.start)
    following = _TOKEN.match(prose, mention.end)
    has_object = following is not None and following[1].lower() in lexicon.PRONOUNS | lexicon.DETERMINERS
    return (opens and has_object) or (written.isupper() and not opens)
