"""Detects a story's grammatical person, and the name of a first-person narrator. English only."""

import re
from collections import Counter
from collections.abc import Iterable, Sequence
from enum import Enum

from storybible.text.clauses import Phrase
from storybible.text.dialogue import Paragraph

# A teller's pronouns are at least this share of the narration. Letters and thoughts in the third person are fewer.
LEAST_PRONOUN_SHARE = 0.012
# A shorter text says too little to differ from the rest of its story.
FEWEST_WORDS = 300
FEWEST_VOCATIVES = 3
# A narrator is addressed this many times as often as they are narrated, and answers more often than any rival.
MARGIN, RIVAL_MARGIN = 3, 2


class Voice(Enum):
    FIRST = re.compile(r"\b(?:I|[Mm]y|me)\b")
    SECOND = re.compile(r"\b[Yy]our?\b")


def voice_of(narrations: Iterable[str], *, otherwise: Voice | None = None) -> Voice | None:
    """Return None for the third person. `otherwise` is the whole story's voice, which a short part shares."""
    text = " ".join(narrations)
    size = len(text.split())
    counts = {voice: len(voice.value.findall(text)) for voice in Voice}
    if otherwise and size < FEWEST_WORDS:
        return otherwise
    voice = max(counts, key=counts.__getitem__)
    return voice if counts[voice] >= max(LEAST_PRONOUN_SHARE * size, 1) else None


def narrators_name(passages: Iterable[Sequence[Paragraph]]) -> str | None:
    """Find the one person whose name is called out to "I" or "you", and whom the narration hardly ever names."""
    answered: Counter[str] = Counter()
    addressed: Counter[str] = Counter()
    narrated: Counter[str] = Counter()
    for found in passages:
        narrated.update(subject.key for paragraph in found for subject in paragraph.subjects)
        for index, paragraph in enumerate(found):
            around = (each for near in found[max(index - 1, 0) : index + 2] for each in near.subjects)
            is_with_teller = paragraph.turns and any(each.phrase is Phrase.TELLER for each in around)
            for turn in (
                each for each in paragraph.turns if not (each.tag and each.tag.phrase is Phrase.TELLER)
            ):
                names = [mention.name for mention in turn.addressed]
                addressed.update(names)
                answered.update(names if is_with_teller else ())
    unnarrated = Counter(
        {name: n for name, n in answered.items() if addressed[name] >= MARGIN * narrated[name]}
    )
    (name, count), (_, rival) = [*unnarrated.most_common(2), ("", 0), ("", 0)][:2]
    return name if addressed[name] >= FEWEST_VOCATIVES and count > RIVAL_MARGIN * rival else None
