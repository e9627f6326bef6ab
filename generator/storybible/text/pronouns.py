"""Whom an English "he" or "she" means."""

import re
from collections import Counter, defaultdict
from collections.abc import Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass

from storybible.text import lexicon
from storybible.text.grammar import PERSONS, Word, acts
from storybible.text.lexicon import word_set
from storybible.text.words import WORD, Mention

HE, SHE, IT = "he", "she", "it"
PRONOUNS = {
    **dict.fromkeys(word_set("he him his himself"), HE),
    **dict.fromkeys(word_set("she her hers herself"), SHE),
    **dict.fromkeys(word_set("it its they them their"), IT),
}
# How far a pronoun can stand from its name: in characters, to show a gender; in sentences, to be followed.
NEARBY, SENTENCES_BACK = 120, 6
# A name is taken for a man's or a woman's if this many times more pronouns say so than say otherwise.
MAJORITY = 2

_HE_OR_SHE = re.compile(
    rf"\b(?:{'|'.join(word for word in sorted(PRONOUNS) if PRONOUNS[word] != IT)})\b", re.I
)
_MEN = lexicon.MALE_TITLES | word_set("man boy son husband nephew gentleman landlord")
_WOMEN = lexicon.FEMALE_TITLES | word_set("woman girl daughter wife niece maid landlady")


def pronoun_after(text: str, name_end: int, next_name: int) -> str:
    """Return `HE` or `SHE` if one comes soon after a name, and before the next name does."""
    found = _HE_OR_SHE.search(text, name_end, min(next_name, name_end + NEARBY))
    return PRONOUNS.get(found[0].lower(), "") if found else ""


def guess_genders(passages: Iterable[tuple[str, Sequence[Mention]]]) -> dict[str, str]:
    """Give each name the pronoun that mostly follows where it is the subject of a verb."""
    votes: dict[str, Counter[str]] = defaultdict(Counter)
    for prose, mentions in passages:
        for mention, limit in zip(mentions, [*(m.start for m in mentions[1:]), len(prose)], strict=False):
            verb = WORD.match(prose, mention.end + 1) if prose.startswith(" ", mention.end) else None
            if verb and lexicon.is_verb(verb[0]):
                votes[mention.name][pronoun_after(prose, mention.end, limit)] += 1
    pairs = ((HE, SHE), (SHE, HE))
    return {name: one for name, n in votes.items() for one, other in pairs if n[one] > MAJORITY * n[other]}


@dataclass(frozen=True)
class People:
    """The names that are people's, and the pronoun of each whose gender is known."""

    names: Collection[str]
    genders: Mapping[str, str]

    def meant(self, sentences: Sequence[Sequence[Word]], number: int, index: int) -> tuple[int, Word] | None:
        """Return whom the word at an index of a sentence stands for, and the sentence that mentions them.

        That is the last person who fits and was the subject of a clause, or failing that the last who fits.
        """
        pronoun = PRONOUNS.get(sentences[number][index].text)
        if pronoun not in (HE, SHE):
            return None
        earlier = [
            (acts(sentence, i), (n, word))
            for n in range(number, max(number - SENTENCES_BACK, -1), -1)
            for sentence in [sentences[n]]
            for i, word in reversed(list(enumerate(sentence[:index] if n == number else sentence)))
            if (word.name in self.names or word.text in PERSONS) and self._fits(word, pronoun)
        ]
        if earlier:
            return next((found for is_subject, found in earlier if is_subject), earlier[0][1])
        # With nobody near, it can only be the passage's one person of that gender.
        everyone = {
            w.name: w for s in sentences for w in s if w.name in self.names and self._fits(w, pronoun)
        }
        is_clear = len(everyone) == 1 and everyone.keys() <= self.genders.keys()
        return (number, everyone.popitem()[1]) if is_clear else None

    def _fits(self, word: Word, pronoun: str | None) -> bool:
        title = re.split(r"[ .]", word.text)[0]
        gender = HE if title in _MEN else SHE if title in _WOMEN else self.genders.get(word.name or "")
        return gender in (None, pronoun)
