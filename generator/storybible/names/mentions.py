"""Finding every place where known names stand in a text."""

import re
import sys
import unicodedata
from collections.abc import Mapping
from dataclasses import dataclass, field

from storybible.grouping import grouped
from storybible.memo import memoize
from storybible.text import lexicon
from storybible.text.words import WORD, NameMention

_AFTER_A_WORD = re.compile(r"\w ")
_SAME_MARK = str.maketrans("’‘‐‑", "''--")
# A word or one other character. A name may run over the end of a line, but not of a paragraph.
_TOKEN = re.compile(rf"[^\S\n]*+\n?[^\S\n]*+({WORD.pattern}|\S)")

_Spelling = tuple[tuple[str, ...], str]
"""A spelling's tokens, and the name of its entity."""


@dataclass
class _TrieNode:
    """A trie of folded tokens. `spellings` are those that end here, each with its entity."""

    after: dict[str, "_TrieNode"] = field(default_factory=dict)
    spellings: list[_Spelling] = field(default_factory=list)


class MentionFinder:
    """Finds whole-word spellings, the longest first, in time that hardly depends on how many there are.

    A capital in a spelling must be there in the text, so "Rose" is not a rose. The reverse is allowed:
    "lantern" matches "Lantern", and "Rose" matches "ROSE".
    """

    def __init__(self, spellings: Mapping[str, str]) -> None:
        tokenised = sorted(
            (tuple(map(_plain, _TOKEN.findall(text))), name) for text, name in spellings.items()
        )
        self._by_first_token = grouped((each[0][0].casefold(), each) for each in tokenised if each[0])

    def find(self, prose: str) -> tuple[NameMention, ...]:
        if not self._by_first_token:
            return ()
        # The cache key has only the spellings that could match, so a new name invalidates only texts that have it.
        present = sorted(self._by_first_token.keys() & _folded_tokens(prose))
        spellings = tuple(each for token in present for each in self._by_first_token[token])
        return _search(prose, spellings) if spellings else ()


@memoize
def _folded_tokens(prose: str) -> tuple[str, ...]:
    """Return the distinct tokens. A tuple of interned strings takes a tenth of the memory of a set."""
    return tuple(sys.intern(_plain(token).casefold()) for token in set(_TOKEN.findall(prose)))


@memoize
def _search(prose: str, spellings: tuple[_Spelling, ...]) -> tuple[NameMention, ...]:
    root = _TrieNode()
    for spelling in spellings:
        node = root
        for key in map(str.casefold, spelling[0]):
            node = node.after.get(key) or node.after.setdefault(key, _TrieNode())
        node.spellings.append(spelling)
    mentions = []
    resume = 0
    for token in _TOKEN.finditer(prose):
        word = token[1]
        if (word.lower() if word.isascii() else _plain(word).casefold()) not in root.after:
            continue
        mention = _longest(root, prose, token.start(1)) if token.start(1) >= resume else None
        if mention and not _is_other_word(prose, mention):
            mentions.append(mention)
            resume = mention.end
    return tuple(mentions)


def _longest(node: _TrieNode, prose: str, start: int) -> NameMention | None:
    found, end = None, start
    written: list[str] = []
    while node.after and (token := _TOKEN.match(prose, end)):
        written.append(_plain(token[1]))
        if (step := node.after.get(written[-1].casefold())) is None:
            break
        node, end = step, token.end()
        exact = tuple(written)
        fitting = [(s != exact, name) for s, name in node.spellings if s == exact or _fits(s, written)]
        if fitting:
            found = NameMention(min(fitting)[1], start, end)
    return found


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


def _is_other_word(prose: str, mention: NameMention) -> bool:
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
