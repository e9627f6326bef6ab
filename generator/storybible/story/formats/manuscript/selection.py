"""Telling a book's chapters from the notes, drafts and loose files that lie among them.

Where files are numbered, the numbering says what belongs. Names and contents decide only where there is none.
"""

import re
from collections import Counter
from collections.abc import Callable, Collection, Iterator, Sequence
from itertools import accumulate
from pathlib import Path
from statistics import mode
from typing import NamedTuple

from storybible.files.order import name_words
from storybible.grouping import grouped
from storybible.story.formats.manuscript import file_names as names
from storybible.story.model import Omission

MOST_WORDS_PER_SENTENCE = 100
LEAST_SHARE_OF_A_CHAPTER = 0.2

_SENTENCE_END = re.compile(r"[.!?…][\"'”’»*_)]*+(?:\s|$)|[。！？]")


class Sample(NamedTuple):
    """As much of a file as the choice needs."""

    text: str
    headings: Sequence[str]


Sampler = Callable[[Path], Sample | None]
"""Gives None for a file that cannot be read."""


class Selection:
    """Sorts the `files` that were found under `top`.

    Args:
        is_mixed: `top` is a project's own folder, and not one that was set apart for the story.
        is_book_elsewhere: Another source of the same story is plainly the book, so a file here must earn its place.
    """

    def __init__(
        self,
        files: Sequence[Path],
        top: Path,
        sample: Sampler,
        *,
        is_mixed: bool,
        is_book_elsewhere: bool = False,
    ) -> None:
        self._top, self._sample = top, sample
        self.kept = list(files)
        self.omitted: dict[Path, Omission] = {}
        self._omit(self._notes(), Omission.NOTES)
        self._omit(self._drafts(), Omission.DRAFT)
        self._omit(self._outside_the_manuscript(), Omission.OUTSIDE)
        self._omit(self._about_the_chapters(), Omission.NOTES)
        placed = self._in_sequence()
        self.is_the_book = bool(placed) or names.says_book(top.name) or names.is_division(top.name)
        if placed or is_book_elsewhere:
            self._omit(list(self._unplaced(placed)), Omission.UNNUMBERED)
        else:
            self._omit(list(self._unlike_chapters(is_mixed=is_mixed)), Omission.LOOSE)

    def doubtful(self) -> list[Path]:
        """Return the files that lie beside the chapters and read like them, and only lack a number."""
        kinds = {(file.parent, file.suffix) for file in self.kept}
        beside = (
            f
            for f, why in self.omitted.items()
            if why is Omission.UNNUMBERED and (f.parent, f.suffix) in kinds
        )
        samples = {
            file: sample for file in beside if (sample := self._sample(file)) and _is_prose(sample.text)
        }
        least = LEAST_SHARE_OF_A_CHAPTER * self._size(self.kept) / len(self.kept) if samples else 0
        return [file for file, sample in samples.items() if len(sample.text) >= least]

    def _omit(self, files: Collection[Path], reason: Omission) -> None:
        self.omitted |= dict.fromkeys(files, reason)
        self.kept = [file for file in self.kept if file not in self.omitted]

    def _folders(self, file: Path) -> tuple[str, ...]:
        return file.relative_to(self._top).parts[:-1]

    def _notes(self) -> list[Path]:
        numbered = _sequences(self.kept)
        places = Counter((file.parent, n.series, n.number) for file, n in numbered.items())
        runs = grouped((file.parent, n.series) for file, n in numbered.items())
        main_series = {folder: mode(series) for folder, series in runs.items()}
        titled_as_notes = {file for file, n in numbered.items() if names.says_notes(" ".join(n.title))}
        has_other_titles = {file.parent for file, n in numbered.items() if not names.has_aside_word(n.title)}

        def is_notes(file: Path) -> bool:
            if any(map(names.says_notes, self._folders(file))):
                return True
            if not (own := numbered.get(file)):
                return names.says_notes(file.stem)
            if own.series != main_series[file.parent]:
                return names.has_aside_word(own.title)
            # A chapter may be called “Research”, if it has a number of its own among others that are not.
            is_in_the_run = own.number == 1 or (file.parent, own.series, own.number - 1) in places
            is_alone = places[file.parent, own.series, own.number] == 1
            is_exception = file.parent in has_other_titles and is_in_the_run and is_alone
            return file in titled_as_notes and not is_exception

        return list(filter(is_notes, self.kept))

    def _drafts(self) -> list[Path]:
        """Many a book is still called a draft, so the last draft stays if nothing else could be the book."""
        numbered = _sequences(self.kept)
        titles = {file: n.title for file, n in numbered.items() if n.is_explicit}
        places: dict[Path, object] = {file: numbered[file][:2] for file in titles}
        for file in (
            file for file in self.kept if file not in titles and names.is_unnumbered_division(file.stem)
        ):
            places[file], *title = name_words(file.stem)
            titles[file] = tuple(title)
        twins = grouped(((file.parent, place), file) for file, place in places.items())
        marked = {file for file, title in titles.items() if names.has_aside_word(title)}
        spare = [
            file for same in twins.values() if not marked.issuperset(same) for file in same if file in marked
        ]

        def draft_of(file: Path) -> str | None:
            own = () if file in titles else (file.stem,)
            return next(filter(names.says_draft, (*self._folders(file), *own)), None)

        drafts = grouped((draft_of(file), file) for file in self.kept if file not in spare)
        others = drafts.pop(None, [])
        if drafts and not _has_explicit_numbers(others):
            last = list(drafts)[-1]
            is_far_longer = LEAST_SHARE_OF_A_CHAPTER * self._size(drafts[last]) >= self._size(others)
            if is_far_longer or _has_explicit_numbers(drafts[last]):
                del drafts[last]
        return [*spare, *(file for files in drafts.values() for file in files)]

    def _outside_the_manuscript(self) -> list[Path]:
        """A folder called Chapters or Manuscript holds the book, unless only other files are numbered."""
        inside = {file for file in self.kept if any(map(names.says_book, self._folders(file)))}
        outside = [file for file in self.kept if file not in inside]
        numbered = _sequences(outside)
        if not inside or (numbered and not _sequences(inside)):
            return []

        def belongs(file: Path) -> bool:
            if folders := self._folders(file):
                return names.is_division(folders[0])
            return file in numbered or names.is_unnumbered_division(file.stem)

        return [file for file in outside if not belongs(file)]

    def _about_the_chapters(self) -> list[Path]:
        """A folder inside a run of chapters, with the same numbers again, holds other versions or notes on them."""
        numbers = grouped((file.parent, n.number) for file, n in _sequences(self.kept).items())
        echoes = {
            folder
            for folder, own in numbers.items()
            if not names.numbering(folder.name) and not names.says_book(folder.name)
            if not set(own).isdisjoint(numbers.get(folder.parent, ()))
        }
        return [file for file in self.kept if not echoes.isdisjoint(file.parents)]

    def _in_sequence(self) -> set[Path]:
        """Return the numbered files, and those in a numbered folder that has none."""
        numbered = _sequences(self.kept)
        folders = {parent for file in self.kept for parent in file.parents[: len(self._folders(file))]}
        parts = _sequences(folders, is_folder=True).keys() - {
            above for file in numbered for above in file.parents
        }
        return {file for file in self.kept if file in numbered or not parts.isdisjoint(file.parents)}

    def _unplaced(self, placed: set[Path]) -> Iterator[Path]:
        """A prologue or the like belongs beside the run, and so does a file headed by a number that it lacks."""
        folders = {self._top, *(above for file in placed for above in file.parents)}
        taken = {n.number for n in _sequences(placed).values()}

        def has_free_heading(file: Path) -> bool:
            # An outline or a compiled copy has several such headings.
            headings = sample.headings if (sample := self._sample(file)) else ()
            if [at for at, title in enumerate(headings) if names.is_division(title)] != [0]:
                return False
            own = names.numbering(headings[0])
            return not own or not (own.number in taken or names.says_notes(" ".join(own.title)))

        for file in (file for file in self.kept if file not in placed):
            if file.parent not in folders or not (
                names.is_unnumbered_division(file.stem) or has_free_heading(file)
            ):
                yield file

    def _unlike_chapters(self, *, is_mixed: bool) -> Iterator[Path]:
        samples = {file: sample for file in self.kept if self.kept[1:] and (sample := self._sample(file))}
        sizes = {file: len(sample.text) for file, sample in samples.items()}
        divided = {file for file, sample in samples.items() if any(map(names.is_division, sample.headings))}
        prose = {file for file, sample in samples.items() if _is_prose(sample.text)}
        least = LEAST_SHARE_OF_A_CHAPTER * _weighted_median(sizes.values()) if is_mixed else 0
        is_headed = 2 * sum(sizes[file] for file in divided) > sum(sizes.values())
        for file in samples:
            is_unlike = is_headed or (bool(prose) and file not in prose) or sizes[file] < least
            if is_unlike and file not in divided and not names.is_unnumbered_division(file.stem):
                yield file

    def _size(self, files: Sequence[Path]) -> int:
        return sum(len(sample.text) for sample in map(self._sample, files) if sample)


def _sequences(paths: Collection[Path], *, is_folder: bool = False) -> dict[Path, names.Numbering]:
    """Return the paths whose numbers count a series. “40 Days” and “I Wake” among titles do not."""
    found = {path: n for path in paths if (n := names.numbering(path.name if is_folder else path.stem))}
    neighbours = Counter(path.parent for path in paths)
    counted: dict[Path, names.Numbering] = {}
    for (folder, _), series in grouped(((p.parent, n.series), p) for p, n in found.items()).items():
        numbers = {found[path].number for path in series}
        is_a_run = any(number + 1 in numbers for number in numbers) and 2 * len(series) >= neighbours[folder]
        if is_a_run or any(found[path].is_explicit for path in series):
            counted |= {path: found[path] for path in series}
    return counted


def _has_explicit_numbers(files: Collection[Path]) -> bool:
    return any(each.is_explicit for each in _sequences(files).values())


def _is_prose(text: str) -> bool:
    return len(text.split()) <= MOST_WORDS_PER_SENTENCE * len(_SENTENCE_END.findall(text))


def _weighted_median(sizes: Collection[int]) -> int:
    """Return the size of the file in which the middle character of them all falls."""
    ordered = sorted(sizes)
    half = sum(ordered) / 2
    return next((size for size, total in zip(ordered, accumulate(ordered), strict=True) if total >= half), 0)
