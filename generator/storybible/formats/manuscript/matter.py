"""Telling the story from what is bound with it: title pages, contents lists, acknowledgements, a licence."""

import re
from collections.abc import Sequence
from itertools import pairwise
from statistics import fmean

from storybible.formats.manuscript.divisions import Rank, division, ends_a_sentence, plain
from storybible.formats.manuscript.headings import Heading

# In words. Anything longer may be an untitled prologue, or a chapter that is called “Dedication”.
LONGEST_TITLE_PAGE = 60
LONGEST_COPYRIGHT_PAGE = 300
LONGEST_MATTER = 1500
LEAST_RATIO = 10
"""How many times longer chapters are than a title page, or than what follows an entry in the contents."""
MOST_TITLE_LINES = 3

_GUTENBERG_MARK = re.compile(
    r"\*\*\* ?(START|END) OF (?:THE|THIS) PROJECT GUTENBERG|(END) OF (?:THE )?PROJECT GUTENBERG", re.I
)
_COPYRIGHT = re.compile(
    r"©|\bISBN\b|all rights reserved|is a work of fiction|\bcopyright\b.{0,20}\d{4}", re.I
)
_BYLINE = re.compile(r"(?:an? \w+ )?by(?: |$)", re.I)
_STATED_TITLE = re.compile(r"Title: +(.+)")


def gutenberg_extent(lines: Sequence[str]) -> range:
    """Return the lines between Project Gutenberg's marks, or all of them."""
    marks = [(at, mark) for at, line in enumerate(lines) if (mark := _GUTENBERG_MARK.match(line))]
    start = next((at + 1 for at, mark in marks if (mark[1] or "").upper() == "START"), 0)
    return range(start, next((at for at, _ in marks if at >= start > 0), len(lines)))


def contents_entries(headings: Sequence[Heading], lines: Sequence[str]) -> list[Heading]:
    """Return the opening headings that only list the ones to come, as next to nothing stands under them."""
    numbered = [(each, own) for each in headings if (own := division(each.title)) and own.number is not None]
    keys = [(own.rank is Rank.PART, own.number) for _, own in numbered]
    if not keys or keys[0] not in keys[2:]:
        return []
    starts = [*(heading.first_line for heading, _ in numbered), len(lines)]
    sizes = [sum(map(len, lines[start + 1 : end])) for start, end in pairwise(starts)]
    # Numbers may start again within the list too, so take the last restart that has no text before it.
    restarts = [at for at in range(2, len(keys)) if keys[at] == keys[0]]
    usual = fmean(sizes[restarts[-1] :])
    first_text = next((at for at, size in enumerate(sizes) if LEAST_RATIO * size >= usual), len(sizes))
    count = max((at for at in restarts if at <= first_text + 1), default=0)
    if not count or sum(key[0] for key in keys[:count]) == count:
        return []
    entries = [each for each in headings if each.first_line < numbered[count - 1][0].next_line]
    later = {each.title.casefold() for each in headings[len(entries) :]}
    tail = (each for each in headings[len(entries) :] if each.first_line < numbered[count][0].first_line)
    repeated = [e for e in tail if e.title.casefold() in later and not _has_prose_below(e, lines)]
    return [*(each for each in entries if each.rank and each.rank is not Rank.MATTER), *repeated]


def _has_prose_below(heading: Heading, lines: Sequence[str]) -> bool:
    following = next((line for line in lines[heading.next_line :] if line.strip()), "")
    return not division(plain(following))


def is_title_page(text: str, usual_words: float) -> bool:
    """Whether what stands before the first chapter is only titles, or has a few sentences under a title."""
    blocks = [block for block in map(plain, re.split(r"\n\s*\n", text)) if block]
    told = sum(len(block.split()) for block in blocks if ends_a_sentence(block) and not block.isupper())
    if not told:
        return all(len(line.split()) <= LONGEST_TITLE_PAGE for line in text.split("\n"))
    if _COPYRIGHT.search(text):
        return told <= LONGEST_COPYRIGHT_PAGE
    return not ends_a_sentence(blocks[0]) and told <= min(LONGEST_TITLE_PAGE, usual_words / LEAST_RATIO)


def is_part_page(text: str, usual_words: float) -> bool:
    """Whether what stands between a part's heading and its first chapter is only an imprint or a motto."""
    return len(text.split()) <= min(LONGEST_TITLE_PAGE, usual_words / LEAST_RATIO**2)


def is_matter(title: str, text: str) -> bool:
    """Whether a section at either end of the book is titled as front or back matter. Its file may be numbered."""
    own = division(re.sub(r"^[\d\W_]+", "", title).replace("_", " "))
    return own is not None and own.rank is Rank.MATTER and len(text.split()) <= LONGEST_MATTER


def title_on(page: Sequence[str]) -> str | None:
    """Take the title that a title page states, or that stands over its byline."""
    lines = [line for line in map(plain, page) if line]
    if stated := next(filter(None, map(_STATED_TITLE.fullmatch, lines)), None):
        return stated[1]
    byline = next((at for at, line in enumerate(lines) if _BYLINE.match(line)), 0)
    # A manuscript for submission opens with its author's address.
    has_address = byline > MOST_TITLE_LINES or any("@" in line for line in lines[:byline])
    return lines[byline - 1 if has_address else 0] if byline else None
