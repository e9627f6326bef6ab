"""Divides a passage into pieces that a small model reads well, at places that an edit elsewhere does not move."""

import hashlib
import re
import zlib
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import accumulate

from storybible.story.model import Passage
from storybible.text.words import Span, count_words

# About 250 and 90 English words. Shown more at once, a small model takes notes on the start alone.
PIECE_BYTES = 1400
SMALLEST_PIECE_BYTES = 500
_OPENING_QUOTE = re.compile(r'(?<![^\s(—])"')


@dataclass(frozen=True, eq=False)
class Piece:
    """Some of a passage's sentences, which are numbered from 0.

    Attributes:
        lead_in: An earlier sentence, which says who "she" may be. It is shown, and never quoted.
    """

    passage: Passage
    spans: Sequence[Span]
    lead_in: str = ""

    @cached_property
    def sentences(self) -> list[str]:
        return [_as_shown(self.passage.prose[start:end]) for start, end in self.spans]

    @cached_property
    def text(self) -> str:
        """What the model is shown."""
        return self.told(range(len(self.spans)))

    @cached_property
    def id(self) -> str:
        """A hash of the exact words, since its facts quote them."""
        told = (self.passage.prose[start:end] for start, end in self.spans)
        return hashlib.sha256("\0".join((self.lead_in, *told)).encode()).hexdigest()[:8]

    @cached_property
    def words(self) -> int:
        return count_words(" ".join(self.sentences))

    @property
    def extent(self) -> Span:
        return self.spans[0][0], self.spans[-1][1]

    def told(self, numbers: range) -> str:
        return " ".join((_as_shown(self.lead_in), *self.sentences[numbers.start : numbers.stop])).lstrip()

    def span(self, numbers: range) -> Span:
        return self.spans[numbers[0]][0], self.spans[numbers[-1]][1]

    def quote(self, numbers: range) -> str:
        return self.passage.prose[slice(*self.span(numbers))]


def pieces_of(passage: Passage) -> list[Piece]:
    spans = list(_sentence_spans(passage))
    return [Piece(passage, spans[part.start : part.stop]) for part in _parts(passage, spans)]


def _as_shown(sentence: str) -> str:
    """Curl the quotation marks: a straight one, copied into a note, would end its JSON string."""
    return _OPENING_QUOTE.sub("“", " ".join(sentence.split())).replace('"', "”")


def _sentence_spans(passage: Passage) -> Iterator[Span]:
    """Yield each sentence's span. One that would fill half a piece is cut at spaces."""
    longest = PIECE_BYTES // 8
    for start, end in passage.sentence_spans:
        is_too_long = len(passage.prose[start:end].encode()) > PIECE_BYTES // 2
        while is_too_long and end - start > longest:
            cut = max(passage.prose.rfind(" ", start + 1, start + longest), 0) or start + longest
            yield start, cut
            start = cut + (passage.prose[cut] == " ")
        yield start, end


def _parts(passage: Passage, spans: Sequence[Span]) -> Iterator[range]:
    """Cut what is too long before the scene, or else the paragraph or sentence, whose opening has the lowest hash.

    Cutting by length would move every later cut whenever a paragraph grew, and all would be read again.
    """
    prose, scenes = passage.prose, set(passage.scene_breaks)
    texts = [prose[start:end].encode() for start, end in spans]
    offsets = [0, *accumulate(len(text) + 1 for text in texts)]
    ranks = [
        (start not in scenes, prose[start - 1 : start] != "\n", zlib.crc32(text))
        for (start, _), text in zip(spans, texts, strict=True)
    ]
    waiting = [range(len(spans))] if spans else []
    while waiting:
        part = waiting.pop()
        low, high = offsets[part.start], offsets[part.stop]
        if high - low <= PIECE_BYTES:
            yield part
            continue
        _, _, _, cut = min(
            (
                min(offsets[n] - low, high - offsets[n]) < SMALLEST_PIECE_BYTES,
                ranks[n],
                abs(2 * offsets[n] - low - high),
                n,
            )
            for n in part[1:]
        )
        waiting += [range(cut, part.stop), range(part.start, cut)]
