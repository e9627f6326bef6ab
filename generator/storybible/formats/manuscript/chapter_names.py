"""Naming chapters within their books and parts, where their own titles would not tell them apart."""

from collections import Counter
from collections.abc import Hashable, Iterator, Sequence
from dataclasses import replace
from typing import NamedTuple

from storybible.formats import file_names
from storybible.formats.manuscript.divisions import BOOK_WORDS, Rank, division, rank_of
from storybible.formats.raw import RawPassage
from storybible.grouping import grouped


class Chapter(NamedTuple):
    """`containers` are the folders and the file that hold it, and `parts` the headings over it in that file."""

    passage: RawPassage
    containers: tuple[str, ...]
    parts: tuple[str, ...]


def named(chapters: Sequence[Chapter]) -> Iterator[RawPassage]:
    """Give each chapter a name of its own, its book if this is a series, and its part."""
    paths = _without_shared_start([(*each.containers, *each.parts) for each in chapters])
    keys = [_number(each.passage.name) or each.passage.name for each in chapters]
    clashing = {key for key, own in grouped(zip(keys, paths, strict=True)).items() if len(set(own)) > 1}
    restarts = any(isinstance(key, tuple) for key in clashing)
    books = _books(chapters, paths)
    if not restarts and any(isinstance(key, tuple) for key in keys):
        # Headings such as “Book II” over chapters whose numbers run on divide one novel.
        books -= {heading for chapter in chapters for heading in chapter.parts}
    taken, copies = set[str](), Counter[str]()
    for chapter, path, key in zip(chapters, paths, keys, strict=True):
        is_ambiguous = key in clashing or (restarts and isinstance(key, tuple))
        name = first = ", ".join((*(map(_label, path) if is_ambiguous else ()), chapter.passage.name))
        while name in taken:
            copies[first] += 1
            name = f"{first} ({copies[first] + 1})"
        taken.add(name)
        book = path[0] if path and path[0] in books else ""
        parts = (each for each in path[bool(book) :] if each in chapter.parts or rank_of(each) is Rank.PART)
        yield replace(chapter.passage, name=name, book=book, part=chapter.passage.part or next(parts, ""))


def _books(chapters: Sequence[Chapter], paths: Sequence[tuple[str, ...]]) -> set[str]:
    """Books are called so, or are folders or files with titles, in each of which the chapters count from 1."""
    books = {chapter.passage.book for chapter in chapters} - {""}
    for chapter, path in zip(chapters, paths, strict=True):
        if path and (own := division(path[0])) and own.word:
            books.update(path[:1] if own.word in BOOK_WORDS else ())
        elif path and path[0] in chapter.containers and not file_names.is_division(path[0]):
            numbered = file_names.numbering(chapter.passage.name)
            books.update(path[:1] if numbered and numbered.number == 1 else ())
    return books if len(books) > 1 else set()


def _number(title: str) -> Hashable:
    own = division(title)
    return (own.rank, own.number) if own and own.number is not None else None


def _label(title: str) -> str:
    return own.label if (own := division(title)) and own.word else title


def _without_shared_start(paths: list[tuple[str, ...]]) -> list[tuple[str, ...]]:
    while paths and all(path and path[0] == paths[0][0] for path in paths):
        paths = [path[1:] for path in paths]
    return paths
