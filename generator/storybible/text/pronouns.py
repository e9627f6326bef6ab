"""Guesses a name's gender from the pronouns that follow it."""

import re

from storybible.text import lexicon
from storybible.text.lexicon import word_set

HE, SHE = "he", "she"
PRONOUNS = {
    **dict.fromkeys(word_set("he him his himself"), HE),
    **dict.fromkeys(word_set("she her hers herself"), SHE),
}
_MEN = lexicon.MALE_TITLES | word_set("man boy gentleman fellow lad son husband nephew grandson host")
_WOMEN = lexicon.FEMALE_TITLES | word_set("woman girl lass maid daughter wife niece granddaughter hostess")
# How many characters after a name are searched for a pronoun.
PRONOUN_WINDOW = 120

_HE_OR_SHE = re.compile(rf"\b(?:{'|'.join(sorted(PRONOUNS))})\b", re.I)


def gender_of_noun(word: str) -> str:
    """Return `HE` or `SHE` for a title or a word for a person that has a gender, in lower case."""
    return HE if word in _MEN else SHE if word in _WOMEN else ""


def pronoun_after(text: str, name_end: int, next_name: int) -> str:
    """Return `HE` or `SHE` if one comes soon after a name, and before the next name does."""
    found = _HE_OR_SHE.search(text, name_end, min(next_name, name_end + PRONOUN_WINDOW))
    return PRONOUNS.get(found[0].lower(), "") if found else ""
