"""Dividing a passage into pieces that a model can hold, at places that an edit elsewhere does not move."""

import zlib
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import accumulate

from storybible.story.model import Passage
from storybible.text.words import Span

# About 500 English words. In any alphabet, a piece and the notes on it fit in 4,096 tokens.
PIECE_BYTES = 2800
SMALLEST_PIECE_BYTES = 700
# Shown more than about 70 words at once, a small model takes notes on the first of them alone.
LINES_BYTES = 420
LEAD_IN_BYTES = 300


@dataclass(frozen=True)
class Piece:
    """Some of a passage's sentences, which are numbered from 0.

    Attributes:
        lead_in: The words just before it, which say who "she" is.
    """

    passage: Passage
    spans: Sequence[Span]
    lead_in: str

    @cached_property
    def sentences(self) -> list[str]:
        return [" ".join(self.passage.prose[start:end].split()) for start, end in self.spans]

    @cached_property
    def text(self) -> str:
        return " ".join(filter(None, (self.lead_in, *self.sentences)))

    def told(self, numbers: range) -> str:
        """Join some sentences as a model is shown them."""
        return " ".join(self.sentences[numbers.start : numbers.stop])

    def span(self, numbers: range) -> Span:
        return self.spans[numbers[0]][0], self.spans[numbers[-1]][1]

    def groups_of_lines(self) -> Iterator[range]:
        """Yield a few sentences at a time, in groups of about equal size."""
        sizes = [len(sentence.encode()) + 1 for sentence in self.sentences]
        share = sum(sizes) / -(-sum(sizes) // LINES_BYTES)
        first = filled = 0
        for number, size in enumerate(sizes):
            if filled and filled + size / 2 > share:
                yield range(first, number)
                first, filled = number, 0
            filled += size
        yield range(first, len(sizes))


def pieces_of(passage: Passage) -> list[Piece]:
    prose, spans = passage.prose, list(_sentence_spans(passage))
    pieces = []
    for part in _parts(prose, spans):
        before = prose[slice(*spans[part.start - 1])] if part.start else ""
        lead_in = " ".join(before.encode()[-LEAD_IN_BYTES:].decode(errors="ignore").split())
        pieces.append(Piece(passage, spans[part.start : part.stop], lead_in))
    return pieces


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


def _parts(prose: str, spans: Sequence[Span]) -> Iterator[range]:
    """Cut what is too long before the paragraph, or else the sentence, whose opening has the lowest hash.

    Cutting by length would move every later cut whenever a paragraph grew, and all would be read again.
    """
    texts = [prose[start:end].encode() for start, end in spans]
    offsets = [0, *accumulate(len(text) + 1 for text in texts)]
    ranks = [
        (prose[start - 1 : start] != "\n", zlib.crc32(text))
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
