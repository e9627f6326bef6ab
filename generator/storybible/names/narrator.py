"""Detects a story's grammatical person, and the name of a first-person narrator. English only."""

import re
from collections import Counter
from collections.abc import Iterable, Mapping
from enum import Enum

from storybible.names.mentions import MentionFinder
from storybible.text.speech import without_speech

# A teller's pronouns are at least this share of the narration. Letters and thoughts in the third person are fewer.
LEAST_PRONOUN_SHARE = 0.012
# A shorter text says too little to differ from the rest of its story.
FEWEST_WORDS = 300
FEWEST_VOCATIVES = 3
# A narrator is addressed this many times as often as they are narrated, and as any rival is addressed.
MARGIN = 3


class Voice(Enum):
    FIRST = re.compile(r"\b(?:I|[Mm]y|me)\b")
    SECOND = re.compile(r"\b[Yy]our?\b")


_BEFORE_A_VOCATIVE = re.compile(r"(?:, (?:my dear |dear )?|[“\"‘'])$")


def voice_of(narrations: Iterable[str], *, otherwise: Voice | None = None) -> Voice | None:
    """Return None for the third person. `otherwise` is the whole story's voice, which a short part shares."""
    text = " ".join(narrations)
    size = len(text.split())
    counts = {voice: len(voice.value.findall(text)) for voice in Voice}
    if otherwise and size < FEWEST_WORDS:
        return otherwise
    voice = max(counts, key=counts.__getitem__)
    return voice if counts[voice] >= max(LEAST_PRONOUN_SHARE * size, 1) else None


def narrators_name(prose: Mapping[str, str], people: MentionFinder) -> str | None:
    """Find the one person whom others address by name, and whom the narration hardly ever names."""
    addressed: Counter[str] = Counter()
    narrated: Counter[str] = Counter()
    for text in prose.values():
        narration = without_speech(text)
        for name, start, end in people.find(text):
            if narration[start] != " ":
                narrated[name] += 1
            elif text.startswith(tuple(",.!?"), end) and _BEFORE_A_VOCATIVE.search(
                text[max(start - 12, 0) : start]
            ):
                addressed[name] += 1
    unnarrated = Counter({name: n for name, n in addressed.items() if n >= MARGIN * narrated[name]})
    (name, count), (_, rival) = [*unnarrated.most_common(2), ("", 0), ("", 0)][:2]
    return name if count >= max(FEWEST_VOCATIVES, MARGIN * rival) else None
