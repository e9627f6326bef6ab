"""Finding the headings that were only typed, such as a line “Chapter 2”, and merging them with marked ones."""

import re
from collections.abc import Iterator, Sequence
from textwrap import shorten

from storybible.formats.manuscript.divisions import (
    LONGEST_HEADING,
    Rank,
    division,
    ends_a_sentence,
    plain,
)
from storybible.formats.manuscript.headings import Heading
from storybible.formats.manuscript.markdown import is_scene_break

CHAPTER_LEVEL = 100
"""Parts are given the levels from 1, in the order in which their keywords first come."""
LONGEST_TITLE = 80
MOST_TITLE_LINES = 4
MOST_WORDS_IN_A_MOTTO = 150
TITLED_SHARE = 0.6


class TypedHeadings:
    """The heading lines of one document.

    Args:
        are_paragraphs: Each line is a paragraph, as in Word, so none is the middle of a sentence.
        marked: The headings that its format marks.
    """

    def __init__(self, lines: Sequence[str], marked: Sequence[Heading], *, are_paragraphs: bool) -> None:
        self._lines, self._marked, self._are_paragraphs = lines, marked, are_paragraphs
        self._taken = {line for heading in marked for line in range(heading.first_line, heading.next_line)}
        self.found = list(self._candidates())

    def merged(self, found: Sequence[Heading], *, allows_numerals: bool) -> list[Heading]:
        """Return the marked headings together with those of `found` that really head something."""
        if styled := next((each for each in self._marked if each.rank is Rank.CHAPTER), None):
            return self._in_order(*self._marked, *self._left_unstyled(found, styled.level))
        chapters = [each for each in found if each.rank is Rank.CHAPTER]
        titled = sum(each.rank in (None, Rank.NUMERAL) for each in self._marked[1:])
        if self._marked and len(self._with_text(chapters)) < max(2, titled / 2):
            chapters = []
        if not chapters and allows_numerals and not titled:
            chapters = self._numeral_run(found)
        if not chapters and self._marked[1:]:
            return list(self._marked)
        parts = self._parts(found, chapters)
        if not (chapters or parts) and self._marked:
            return list(self._marked)
        others = [each for each in found if each.rank is Rank.UNNUMBERED]
        others += self._matter(found, chapters or parts)
        level = CHAPTER_LEVEL if chapters or not parts else max(each.level for each in parts)
        typed = [*parts, *(each._replace(level=level) for each in (*chapters, *others))]
        return self._with_titles(self._in_order(*typed, *self._reranked(self._in_order(*typed), level)))

    def _candidates(self) -> Iterator[Heading]:
        for number, line in enumerate(self._lines):
            if not line or len(line) > 2 * LONGEST_HEADING or number in self._taken:
                continue
            if not (self._begins_a_block(number) and (found := division(title := plain(line)))):
                continue
            is_bare = found.rank is not Rank.CHAPTER
            if not (is_bare and found.title and not _is_a_title(found.title)):
                yield Heading(CHAPTER_LEVEL, title, number, number + 1)

    def _begins_a_block(self, number: int) -> bool:
        """A wrapped line may start with “chapter I.”, but the line before it then stops in mid-sentence."""
        before = self._lines[number - 1].strip() if number else ""
        if self._are_paragraphs or not before or number - 1 in self._taken:
            return True
        is_closed = ends_a_sentence(before) or is_scene_break(before) or bool(division(plain(before)))
        return not self._lines[number].lstrip()[:1].islower() and (is_closed or len(before) < 40)

    def _left_unstyled(self, found: Sequence[Heading], level: int) -> Iterator[Heading]:
        """Yield the chapter lines that continue the numbers of the styled ones."""
        last = 0
        for heading in self._in_order(*self._marked, *found):
            own = division(heading.title)
            if own and own.rank is Rank.CHAPTER and own.number is not None:
                if heading.first_line in self._taken:
                    last = own.number
                elif own.number == last + 1:
                    last += 1
                    yield heading._replace(level=level)

    def _numeral_run(self, found: Sequence[Heading]) -> list[Heading]:
        """Return the bare numbers that count up from 1, each over text, if they divide most of the document."""
        runs: dict[bool, list[Heading]] = {}
        numerals = self._with_text([each for each in found if each.rank is Rank.NUMERAL])
        for is_titled in (False, True):
            run, last, may_restart = runs.setdefault(is_titled, []), 0, False
            for heading in self._in_order(
                *numerals, *(h for h in (*found, *self._marked) if h.rank is Rank.PART)
            ):
                own = division(heading.title)
                if not own or own.rank is Rank.PART:
                    may_restart = True
                elif bool(own.title) == is_titled and own.number in (last + 1, 1 if may_restart else None):
                    run.append(heading)
                    last, may_restart = own.number or 0, False
        run = max(runs.values(), key=len)
        if not run[1:] or self._size(0, run[0].first_line) > self._size(run[0].first_line, len(self._lines)):
            return []
        # A list near the top has all the rest of the text under its last item.
        last_size = self._size(run[-1].next_line, len(self._lines))
        return run if last_size < 10 * self._size(run[0].first_line, run[-1].next_line) else []

    def _parts(self, found: Sequence[Heading], chapters: Sequence[Heading]) -> list[Heading]:
        """A part's line must lead to a chapter. With no chapters, two such lines will do."""
        parts = [each for each in found if each.rank is Rank.PART]
        if chapters:
            kept, following = list[Heading](), None
            for heading in reversed(self._in_order(*parts, *chapters)):
                if heading.rank is not Rank.PART:
                    following = heading
                elif following and self._is_a_motto(heading.next_line, following.first_line):
                    kept.append(following := heading)
            parts = kept[::-1]
        elif not parts[1:]:
            return []
        words = [own.word if (own := division(each.title)) else "" for each in parts]
        levels = list(dict.fromkeys(words))
        return [each._replace(level=levels.index(word) + 1) for each, word in zip(parts, words, strict=True)]

    def _matter(self, found: Sequence[Heading], chapters: Sequence[Heading]) -> list[Heading]:
        inside = range(chapters[0].first_line, chapters[-1].first_line) if chapters else None
        return [
            each
            for each in found
            if each.rank is Rank.MATTER and inside is not None and each.first_line not in inside
        ]

    def _reranked(self, typed: Sequence[Heading], level: int) -> Iterator[Heading]:
        """Among typed chapters, a marked heading is the book's title, a part's, a prologue's, or else a scene's."""
        starts = {each.first_line for each in typed}
        for heading in self._marked:
            if heading.rank in (Rank.UNNUMBERED, Rank.MATTER):
                yield heading._replace(level=level)
            elif heading is self._marked[0] and not heading.rank and heading.first_line < typed[0].first_line:
                is_a_part = any(
                    o.level == heading.level and self._leads_to(o, starts) for o in self._marked[1:]
                )
                yield heading._replace(level=0 if is_a_part else -1)
            elif heading.rank is Rank.PART or self._leads_to(heading, starts):
                yield heading._replace(level=0)

    def _with_titles(self, headings: list[Heading]) -> list[Heading]:
        """Join each number to the title below it, if that is how most headings of its level are set."""
        ends = [*(each.first_line for each in headings[1:]), len(self._lines)]
        bare = {
            heading: self._title_below(heading, end)
            for heading, end in zip(headings, ends, strict=False)
            if heading.first_line not in self._taken
            if (own := division(heading.title)) and not own.title and own.rank is not Rank.MATTER
        }
        for level in {heading.level for heading in bare}:
            peers = [titled for heading, titled in bare.items() if heading.level == level]
            if sum(map(bool, peers)) < TITLED_SHARE * len(peers) or not (peers[1:] or level < CHAPTER_LEVEL):
                bare = {heading: titled for heading, titled in bare.items() if heading.level != level}
        return [bare.get(heading) or heading for heading in headings]

    def _title_below(self, heading: Heading, end: int) -> Heading | None:
        first = self._next_text(heading.next_line)
        last = first + 1
        while not self._are_paragraphs and last < end and self._lines[last].strip():
            last += 1
        if first >= end or last - first > MOST_TITLE_LINES:
            return None
        title = plain(" ".join(plain(line.lstrip("# ")) for line in self._lines[first:last]))
        # Set apart from the number, a line with figures in it is a dateline, which story time needs.
        is_a_dateline = re.search(r"\d", title) and (self._are_paragraphs or first > heading.next_line)
        is_all_there_is = heading.rank is not Rank.PART and self._next_text(last) >= end
        if is_a_dateline or is_all_there_is or not _is_a_title(title):
            return None
        joint = " " if heading.title[-1] in ".:" else ": "
        name = heading.title + joint + shorten(title, LONGEST_TITLE, placeholder="…")
        return heading._replace(title=name, next_line=last)

    def _with_text(self, headings: Sequence[Heading]) -> list[Heading]:
        ends = [*(each.first_line for each in headings[1:]), len(self._lines)]
        return [
            each for each, end in zip(headings, ends, strict=False) if self._next_text(each.next_line) < end
        ]

    def _leads_to(self, heading: Heading, starts: set[int]) -> bool:
        return self._next_text(heading.next_line) in starts

    def _next_text(self, start: int) -> int:
        return next(
            (at for at in range(start, len(self._lines)) if self._lines[at].strip()), len(self._lines)
        )

    def _is_a_motto(self, start: int, end: int) -> bool:
        lines = self._lines[start : min(end, start + MOST_WORDS_IN_A_MOTTO)]
        return sum(len(line.split()) for line in lines) <= MOST_WORDS_IN_A_MOTTO

    def _size(self, start: int, end: int) -> int:
        return sum(map(len, self._lines[start:end]))

    @staticmethod
    def _in_order(*headings: Heading) -> list[Heading]:
        return sorted(headings, key=lambda heading: heading.first_line)


def _is_a_title(text: str) -> bool:
    if not any(map(str.isalpha, text)):
        return False
    if text.isupper():
        return not (text[0] in "\"“'‘" and ends_a_sentence(text))
    is_speech = text[0] in "\"“'‘«„—–-"
    is_in_title_case = " " in text and all(word[0].isupper() for word in text.split() if word[3:])
    is_closed = (ends_a_sentence(text) or text[-1] in ",;:—") and not (is_in_title_case and text[-1] in "?!")
    return len(text) <= LONGEST_TITLE and not (is_speech or is_closed)
