"""Telling a book's chapters from the notes, drafts and loose files that lie among them.

Where files are numbered, the numbering says what belongs. Names and contents decide only where there is none.
"""

from collections import Counter
from collections.abc import Collection, Iterator, Sequence
from itertools import accumulate
from pathlib import Path

from storybible.files.order import name_words
from storybible.formats import file_names as names
from storybible.formats.manuscript.documents import DocumentCache
from storybible.formats.manuscript.notebooks import are_strays, reference_notes
from storybible.formats.manuscript.numbered_series import (
    has_explicit_numbers,
    series_members,
    titled_parts,
    untitled_runs,
)
from storybible.grouping import grouped
from storybible.story.model import Omission

LEAST_SHARE_OF_A_CHAPTER = 0.2


class ChapterSelection:
    """Splits the `files` that were found under `top` into `kept` and `omitted`, by one filter after another.

    Args:
        is_mixed: `top` is a project's own folder, and not one that was set apart for the story.
        is_book_elsewhere: Another source is clearly the book, so a file here is kept only if it is clearly a chapter.
        is_guessed: The author has not said that the story is under `top`, so it may hold nothing but notes.
    """

    def __init__(
        self,
        files: Sequence[Path],
        top: Path,
        documents: DocumentCache,
        *,
        is_mixed: bool,
        is_book_elsewhere: bool = False,
        is_guessed: bool = False,
    ) -> None:
        self._top, self._sample, self._samples = top, documents.sample, documents.samples
        self.kept = list(files)
        self.omitted: dict[Path, Omission] = {}
        self._titled_parts = titled_parts(self._folders_above(files))
        self._omit(self._notes(), Omission.NOTES)
        reference = reference_notes(self._samples(self.kept))
        if is_guessed or is_book_elsewhere or len(reference) < len(self.kept):
            self._omit(reference, Omission.NOTES)
        self._omit(self._drafts(), Omission.DRAFT)
        self._omit(self._repeated_numbers(), Omission.REPEATED)
        self._omit(self._outside_the_manuscript(), Omission.OUTSIDE)
        self._omit(self._about_the_chapters(), Omission.NOTES)
        placed = self._in_sequence()
        self.is_the_book = bool(placed) or names.says_book(top.name) or names.is_division(top.name)
        if placed or is_book_elsewhere:
            self._omit(list(self._unplaced(placed)), Omission.UNNUMBERED)
        else:
            self._omit(list(self._unlike_chapters(is_mixed=is_mixed)), Omission.LOOSE)
        if is_guessed:
            self._omit_strays()

    def doubtful(self) -> list[Path]:
        """Return the files that read like the chapters beside them, and were left out for their names alone."""
        kinds = {(file.parent, file.suffix) for file in self.kept}
        taken = grouped((file.parent, n.number) for file, n in series_members(self.kept).items())

        def could_be_a_chapter(file: Path, why: Omission) -> bool:
            if why in (Omission.UNNUMBERED, Omission.REPEATED):
                return (file.parent, file.suffix) in kinds
            is_beside = (file.parent, file.suffix) in kinds or file.parent in self._titled_parts
            own, numbers = names.numbering(file.stem), taken.get(file.parent, ())
            has_a_place = not numbers or (
                own is not None and own.number - 1 in numbers and own.number not in numbers
            )
            return why in (Omission.NOTES, Omission.DRAFT) and is_beside and has_a_place

        return [
            f
            for f, why in self.omitted.items()
            if could_be_a_chapter(f, why) and self._reads_like_a_chapter(f)
        ]

    def _reads_like_a_chapter(self, file: Path) -> bool:
        sample = self._sample(file)
        return bool(sample and sample.is_prose and not self._is_short(file))

    def _omit_strays(self) -> None:
        """If that leaves no story, mark the notes that read like one, so that the author can be asked."""
        notes = [file for file, why in self.omitted.items() if why is Omission.NOTES]
        kept = self._samples(self.kept)
        if are_strays(kept, notes):
            told = [file for file, sample in self._samples([*kept, *notes]).items() if sample.is_narrative]
            self._omit(kept, Omission.NOTES)
            self._omit(told, Omission.AMONG_NOTES)

    def _omit(self, files: Collection[Path], reason: Omission) -> None:
        self.omitted |= dict.fromkeys(files, reason)
        self.kept = [file for file in self.kept if file not in self.omitted]

    def _folders(self, file: Path) -> tuple[str, ...]:
        return file.relative_to(self._top).parts[:-1]

    def _folders_above(self, files: Collection[Path]) -> set[Path]:
        return {parent for file in files for parent in file.parents[: len(self._folders(file))]}

    def _labels(self, file: Path) -> list[str]:
        """Return the names of the folders above a file. A part's title says nothing of its contents, and is skipped."""
        above = reversed(file.parents[: len(self._folders(file))])
        return [folder.name for folder in above if folder not in self._titled_parts]

    def _main_series(self, numbered: dict[Path, names.Numbering]) -> dict[Path, tuple[str, ...]]:
        """Return the series in each folder that holds the most text, counting nothing that is titled as notes."""

        def weight(files: list[Path]) -> int:
            return self._size(
                [file for file in files if not names.says_notes(" ".join(numbered[file].title))]
            )

        folders = grouped((file.parent, (n.series, file)) for file, n in numbered.items())
        runs = {folder: grouped(pairs) for folder, pairs in folders.items()}
        return {folder: max(own, key=lambda series: weight(own[series])) for folder, own in runs.items()}

    def _notes(self) -> list[Path]:
        numbered = series_members(self.kept)
        places = Counter((file.parent, n.series, n.number) for file, n in numbered.items())
        main_series, untitled = self._main_series(numbered), untitled_runs(numbered)
        titled_as_notes = {file for file, n in numbered.items() if names.says_notes(" ".join(n.title))}
        has_other_titles = {file.parent for file, n in numbered.items() if not names.has_aside_word(n.title)}

        def is_notes(file: Path) -> bool:
            if any(map(names.says_notes, self._labels(file))):
                return True
            if not (own := numbered.get(file)):
                is_hinted = names.is_unnumbered_division(file.stem) and names.has_aside_word((file.stem,))
                return names.says_notes(file.stem) or (is_hinted and self._is_short(file))
            if own.series != main_series[file.parent]:
                return names.has_aside_word(own.title)
            # A chapter may be called “Research”, if it has a number of its own among others that are not.
            is_in_the_run = own.number == 1 or (file.parent, own.series, own.number - 1) in places
            is_alone = places[file.parent, own.series, own.number] == 1
            is_exception = file.parent in has_other_titles and is_in_the_run and is_alone
            is_inside = is_in_the_run and (file.parent, own.series, own.number + 1) in places
            is_odd = (file.parent, own.series) in untitled and is_alone and not is_inside
            is_odd = is_odd and names.has_aside_word(own.title) and not names.says_draft(file.stem)
            return is_odd or (file in titled_as_notes and not is_exception)

        return list(filter(is_notes, self.kept))

    def _drafts(self) -> list[Path]:
        """Many a book is still called a draft, so the last draft stays if nothing else could be the book."""
        numbered = series_members(self.kept)
        titles = {file: n.title for file, n in numbered.items() if n.is_explicit}
        places: dict[Path, object] = {file: numbered[file].place for file in titles}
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

        # Where each scene has a folder, with its notes and a “Draft”, that file is the scene.
        siblings = Counter(file.parent for file in self.kept)
        sole = Counter(file.name for file in self.kept if siblings[file.parent] == 1)

        def draft_of(file: Path) -> str | None:
            is_a_scene = siblings[file.parent] == 1 and sole[file.name] > 1
            own = () if file in titles or is_a_scene else (file.stem,)
            return next(filter(names.says_draft, (*self._labels(file), *own)), None)

        drafts = grouped((draft_of(file), file) for file in self.kept if file not in spare)
        others = drafts.pop(None, [])
        if drafts and not has_explicit_numbers(others):
            last = list(drafts)[-1]
            is_far_longer = LEAST_SHARE_OF_A_CHAPTER * self._size(drafts[last]) >= self._size(others)
            if is_far_longer or has_explicit_numbers(drafts[last]):
                del drafts[last]
        return [*spare, *(file for files in drafts.values() for file in files)]

    def _repeated_numbers(self) -> list[Path]:
        """A file that takes a chapter's number, and is not named like the chapters, is about it or a version of it."""
        numbered = {file: n for file, n in series_members(self.kept).items() if n.is_explicit}
        main_series, untitled = self._main_series(numbered), untitled_runs(numbered)
        own = {file: n for file, n in numbered.items() if n.series == main_series[file.parent]}
        taken = {(file.parent, n.number) for file, n in own.items()}
        bare = {(file.parent, n.place) for file, n in own.items() if not n.title}
        # Where chapters are sorted by a prefix, as in “2-1 Chapter 8”, it is the prefix that gives a file its place.
        prefixes = Counter((file.parent, names.sort_prefix(file.stem)) for file in numbered)
        prefixed = {
            file.parent for file, n in own.items() if n.series != ("#",) and names.sort_prefix(file.stem)
        }

        def is_repeated(file: Path, n: names.Numbering) -> bool:
            if file not in own:
                prefix = names.sort_prefix(file.stem)
                if prefix and file.parent in prefixed and prefixes[file.parent, prefix] == 1:
                    return False
                return (file.parent, n.number) in taken and not names.is_unnumbered_division(file.stem)
            is_titled = bool(n.title) and not names.is_unnumbered_division(" ".join(n.title))
            return is_titled and (file.parent, n.series) in untitled and (file.parent, n.place) in bare

        return [file for file, n in numbered.items() if is_repeated(file, n)]

    def _outside_the_manuscript(self) -> list[Path]:
        """A folder called Chapters or Manuscript holds the book, unless only other files are numbered."""
        inside = {file for file in self.kept if any(map(names.says_book, self._folders(file)))}
        outside = [file for file in self.kept if file not in inside]
        numbered = series_members(outside)
        if not inside or (numbered and not series_members(inside)):
            return []

        def belongs(file: Path) -> bool:
            if folders := self._folders(file):
                return names.is_division(folders[0])
            return file in numbered or names.is_unnumbered_division(file.stem)

        return [file for file in outside if not belongs(file)]

    def _about_the_chapters(self) -> list[Path]:
        """A folder inside a run of chapters, with the same numbers again, holds other versions or notes on them."""
        numbers = grouped((file.parent, n.number) for file, n in series_members(self.kept).items())
        echoes = {
            folder
            for folder, own in numbers.items()
            if not names.numbering(folder.name) and not names.says_book(folder.name)
            if not set(own).isdisjoint(numbers.get(folder.parent, ()))
        }
        return [file for file in self.kept if not echoes.isdisjoint(file.parents)]

    def _in_sequence(self) -> set[Path]:
        """Return the numbered files, and those in a numbered folder that has none."""
        numbered = series_members(self.kept)
        parts = series_members(self._folders_above(self.kept), is_folder=True).keys() - {
            above for file in numbered for above in file.parents
        }
        return {file for file in self.kept if file in numbered or not parts.isdisjoint(file.parents)}

    def _unplaced(self, placed: set[Path]) -> Iterator[Path]:
        """Yield the files outside the series. A prologue or the like stays, as does one headed by a missing number."""
        folders = {self._top, *(above for file in placed for above in file.parents)}
        taken = {n.number for n in series_members(placed).values()}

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
        samples = self._samples(self.kept) if self.kept[1:] else {}
        sizes = {file: len(sample.text) for file, sample in samples.items()}
        divided = {file for file, sample in samples.items() if any(map(names.is_division, sample.headings))}
        prose = {file for file, sample in samples.items() if sample.is_prose}
        least = LEAST_SHARE_OF_A_CHAPTER * _weighted_median(sizes.values())
        usual = {file.suffix.lower() for file, size in sizes.items() if size >= least and not is_mixed}
        is_headed = 2 * sum(sizes[file] for file in divided) > sum(sizes.values())
        for file in samples:
            is_slight = sizes[file] < least and file.suffix.lower() not in usual
            is_unlike = is_headed or (bool(prose) and file not in prose) or is_slight
            if is_unlike and file not in divided and not names.is_unnumbered_division(file.stem):
                yield file

    def _is_short(self, file: Path) -> bool:
        return self._size([file]) * len(self.kept) < LEAST_SHARE_OF_A_CHAPTER * self._size(self.kept)

    def _size(self, files: Sequence[Path]) -> int:
        return sum(len(sample.text) for sample in map(self._sample, files) if sample)


def _weighted_median(sizes: Collection[int]) -> int:
    """Return the size of the file in which the middle character of them all falls."""
    ordered = sorted(sizes)
    half = sum(ordered) / 2
    return next((size for size, total in zip(ordered, accumulate(ordered), strict=True) if total >= half), 0)
