"""Enough English grammar to tell whom a sentence is about. Other languages get only its plain words."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from storybible.text import lexicon
from storybible.text.lexicon import word_set
from storybible.text.words import WORD, Mention, Span

SUBJECT_PRONOUNS = word_set("i you he she it we they")
PREPOSITIONS = lexicon.PLACE_PREPOSITIONS | word_set(
    "about above after against among at before behind below beside between by for from of off on onto over "
    "to toward towards under upon with without"
)
PERSONS = (
    (lexicon.PEOPLE - lexicon.PRONOUNS)
    | lexicon.TITLES
    | word_set(
        "monster beast traveler traveller innkeeper landlord landlady maid lawyer witch wizard ghost knight thief "
        "blacksmith priest sailor hunter guide leader dragon wolf robot"
    )
)
_NOT_VERBS = word_set(
    "red bed shed sled seed reed weed speed hundred naked sacred wicked aged rugged ragged beloved"
)
_TOKEN = re.compile(rf"{WORD.pattern}(?:['’]t\b)?|['’]\w{{1,2}}\b|[,;:—?]|--")


@dataclass(frozen=True)
class Word:
    """A word in lower case, a whole name, or a mark that parts clauses. `name` is the entity that it names."""

    text: str
    start: int
    end: int
    name: str | None = None

    @property
    def is_verb(self) -> bool:
        return self.name is None and lexicon.is_verb(self.text) and self.text not in _NOT_VERBS


def split_words(text: str, mentions: Iterable[Mention] = (), span: Span | None = None) -> list[Word]:
    """Split a text, or one span of it, keeping each mention of a name whole."""
    named = {mention.start: mention for mention in mentions}
    found: list[Word] = []
    for token in _TOKEN.finditer(text, *(span or (0, len(text)))):
        if mention := named.get(token.start()):
            found.append(
                Word(text[mention.start : mention.end].casefold(), mention.start, mention.end, mention.name)
            )
        elif not found or token.start() >= found[-1].end:
            found.append(Word(token[0].casefold().replace("’", "'"), *token.span()))
    return found


def text_at(sentence: Sequence[Word], index: int) -> str:
    return sentence[index].text if 0 <= index < len(sentence) else ""


def acts(sentence: Sequence[Word], index: int) -> bool:
    """Whether a word looks like the subject of its clause."""
    word = sentence[index]
    if word.text in SUBJECT_PRONOUNS - {"it", "you"} or (index == 0 and word.name):
        return True
    before = index - 1 - (text_at(sentence, index - 1) in lexicon.DETERMINERS)
    if text_at(sentence, before) in PREPOSITIONS:
        return False
    is_someone = word.name or word.text in PERSONS or word.text in SUBJECT_PRONOUNS
    return bool(is_someone) and index + 1 < len(sentence) and sentence[index + 1].is_verb
