"""Tells a place where a passage is set from one that it only mentions. In doubt, the answer is no."""

import re
from collections.abc import Sequence

from storybible.bible.model import Bible, Entity
from storybible.story.model import Passage
from storybible.text import lexicon
from storybible.text.words import NameMention, words

LOOK_BACK = 120

_SENTENCE_BREAK = re.compile(r"[.!?\n]")
_WITHIN = lexicon.word_set("in at inside into on onto through across")
_ARRIVING = lexicon.word_set("reach reaches reached enter enters entered")
# Words that make a clause past perfect, future, conditional or negative.
_NOT_NOW = lexicon.word_set("had would will could might should if unless until before never not")


def is_set_in(shown: Sequence[Passage], place: Entity, bible: Bible) -> bool:
    return any(spelling in shown[0].name for spelling in (place.name, *place.aliases)) or any(
        _is_location_phrase(passage, mention)
        for passage in shown
        for mention in bible.mentions.get(passage.name, ())
        if mention.name == place.name and passage.narration[mention.start] != " "
    )


def _is_location_phrase(passage: Passage, mention: NameMention) -> bool:
    """True for “she waited in Tarnby”, and false for “she was the doctor in Tarnby”."""
    sentence = _SENTENCE_BREAK.split(passage.narration[max(mention.start - LOOK_BACK, 0) : mention.start])[-1]
    before = [word for word in words(sentence) if word not in lexicon.ARTICLES]
    if not before or not _NOT_NOW.isdisjoint(before):
        return False
    *earlier, last = before
    if last in _ARRIVING or not earlier:
        return last in _ARRIVING | _WITHIN
    verb = next((word for word in reversed(earlier) if _is_a_verb(word)), None)
    is_in_the_present = earlier[-2:-1] in (["i"], ["you"], ["we"])
    return last in _WITHIN and (is_in_the_present or (verb is not None and verb not in lexicon.AUXILIARIES))


def _is_a_verb(word: str) -> bool:
    """A word that ends in -s does not count, as it may be a plural noun."""
    return lexicon.is_verb(word) and (word in lexicon.AUXILIARIES or not word.endswith("s"))
