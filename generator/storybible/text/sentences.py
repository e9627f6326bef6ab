"""Sentence segmentation, built on sentencex."""

import re
from collections.abc import Iterator, Sequence

from sentencex import segment

from storybible.text.lexicon import ABBREVIATIONS
from storybible.text.words import Span

_LINE = re.compile(r"[^\n]+")
# sentencex slows down quadratically on a long line, so it gets this many characters at a time.
_WINDOW = 2000
# sentencex keeps a whole quotation, bracket or list item as one sentence, so these marks are blanked first.
# An apostrophe inside a word stays.
_MARK = re.compile(r"""["“”„«»‹›‘`()\[\]•*–—'’-](?<!\w['’](?=\w))""")
# sentencex takes "me", "no" and "ill" for Maine, number and Illinois. In lower case, with a vowel, they are words.
_AFTER_A_WORD = re.compile(r"(?<![\w.])(?=[a-z]*[aeiouy])[a-z]{2,}+\.(?= +[A-Z])")
_CLOSING_MARKS = re.compile(r"""["”’'»)\]」』]*""")
_TITLE = re.compile(rf"\b(?:{'|'.join(sorted(ABBREVIATIONS))})\.$", re.IGNORECASE)
_LONGEST_TITLE = max(map(len, ABBREVIATIONS)) + len(".")
_NEXT_LETTER = re.compile(r"""(?:[^\S\n]+|(?<![.!?…"”’])\n ?)(\w)""")


def sentences(prose: str) -> list[Span]:
    """Return each sentence's span. A line's end is a sentence's too, unless the line was wrapped by hand."""
    spans, start = [], 0
    for end in (*(end for end in _possible_ends(prose) if not _runs_on(prose, end)), len(prose)):
        if (text := prose[start:end]).strip():
            spans.append((end - len(text.lstrip()), start + len(text.rstrip())))
        start = max(start, end)
    return spans


def sentence_around(prose: str, start: int, end: int, reach: int) -> Span:
    """Widen a span to its sentence, but by whole words and no more than `reach` characters on each side."""
    low, high = max(0, start - reach), end + reach
    if low > 0:
        low = max(low, prose.find(" ", low, start))
    if high < len(prose):
        high = max(end, prose.rfind(" ", end, high))
    spans = ((low + a, low + b) for a, b in sentences(prose[low:high]))
    touching = [(a, b) for a, b in spans if a < end and start < b]
    return (touching[0][0], touching[-1][1]) if touching else (start, end)


def excerpt(told: Sequence[str], least: int, most: int, *, from_end: bool = False) -> str:
    """Join the first sentences, or the last, until there are `least` characters. Truncate at a word after `most`."""
    text = ""
    for sentence in reversed(told) if from_end else told:
        text = (f"{sentence} {text}" if from_end else f"{text} {sentence}").strip()
        if len(text) > most:
            return "… " + text[-most:].split(" ", 1)[-1] if from_end else text[:most].rsplit(" ", 1)[0] + " …"
        if len(text) >= least:
            break
    return text


def _possible_ends(prose: str) -> Iterator[int]:
    for line in _LINE.finditer(_MARK.sub(" ", prose).replace("…", ".")):
        ends = {*_ends_in(line[0]), *(word.end() for word in _AFTER_A_WORD.finditer(line[0]))}
        for end in (line.start() + end for end in sorted(ends)):
            yield closing.end() if (closing := _CLOSING_MARKS.match(prose, end)) else end
        if prose.startswith("\n", line.end()):
            yield line.end()


def _ends_in(line: str) -> Iterator[int]:
    start = 0
    while start < len(line):
        ends = [start]
        for sentence in filter(None, map(str.strip, segment("en", line[start : start + _WINDOW]))):
            if (found := line.find(sentence, ends[-1])) >= 0:
                ends.append(found + len(sentence))
        del ends[0]
        if start + _WINDOW >= len(line):
            yield from ends
            return
        # The last boundary may be only the window's edge, so it is dropped and the next window overlaps.
        yield from ends[:-1]
        start = max([*ends[:-1], start + _WINDOW // 2])


def _runs_on(prose: str, end: int) -> bool:
    """Whether a boundary is false: after "Lt.", inside "example.com", or in `"Why?" she asked`."""
    before, after = prose[end - 1 : end], prose[end : end + 1]
    follows_a_title = after == " " and _TITLE.search(prose, max(end - _LONGEST_TITLE, 0), end)
    if follows_a_title or (after.strip() and before.isascii()):
        return True
    following = _NEXT_LETTER.match(prose, end)
    return bool(following and following[1].islower())
