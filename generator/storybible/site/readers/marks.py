"""Finding the passages that are marked as spoilers, however the mark is typed. In doubt, it is one."""

import re

from rapidfuzz import fuzz

from storybible.story.model import Passage, Story
from storybible.text.words import words

SPOILER = "spoiler"
LEAST_LIKENESS = 85

# A tag where its format reads none, such as on a line of Yarn, or in front matter that is never closed.
_IN_THE_TEXT = re.compile(
    r"(?<![\w&])# ?spoilers?\b|^\W{0,3}(?:tags?\W{0,2}:.*spoiler|spoilers?\W{0,2}:)", re.I | re.M
)


def marked_spoilers(story: Story) -> set[str]:
    faulty = (f.passage for f in story.findings if f.code == "bad-header" and _says_spoiler(f.message))
    return {name for name, passage in story.passages.items() if _is_marked(passage)} | set(
        filter(None, faulty)
    )


def _is_marked(passage: Passage) -> bool:
    return any(map(_says_spoiler, passage.tags)) or bool(_IN_THE_TEXT.search(passage.source))


def _says_spoiler(text: str) -> bool:
    return any(SPOILER in word or fuzz.ratio(word, SPOILER) >= LEAST_LIKENESS for word in words(text))
