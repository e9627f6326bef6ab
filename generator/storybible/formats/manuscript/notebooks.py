"""Finding reference notes by their contents, in a vault or any other folder that mixes them with chapters."""

from collections.abc import Collection, Iterable, Mapping
from pathlib import Path

from storybible.formats import file_names as names
from storybible.formats.folders import is_scrivener
from storybible.formats.manuscript.layout import Sample
from storybible.formats.manuscript.numbered_series import series_members
from storybible.grouping import grouped

FEWEST_NOTES_OF_A_NOTEBOOK = 3
LEAST_SHARE_OF_A_NOTEBOOK = 0.1


def reference_notes(samples: Mapping[Path, Sample]) -> list[Path]:
    """Among chapters, a file must be plainly a note to be one. Among notes, it must be plainly a chapter."""
    is_a_notebook = are_mostly_notes(samples)

    def unproven(files: Iterable[Path]) -> list[Path]:
        return [file for file in files if not _is_story(file, samples[file])]

    def notes_among(files: list[Path]) -> list[Path]:
        is_astray = (
            is_a_notebook and 2 * len(unproven(files)) > len(files) and not _are_filed_as_chapters(files)
        )
        if is_astray or are_mostly_notes({file: samples[file] for file in files}):
            return unproven(files)
        numbered = series_members(files)
        return unproven(file for file in files if file not in numbered and samples[file].is_a_sheet)

    return [file for files in _by_folder(samples) for file in notes_among(files)]


def are_mostly_notes(samples: Mapping[Path, Sample]) -> bool:
    notes = sum(sample.is_reference and not _is_story(file, sample) for file, sample in samples.items())
    return 2 * notes > len(samples)


def are_strays(kept: Mapping[Path, Sample], notes: Collection[Path]) -> bool:
    """Whether the files that remain of a notebook are too slight to be taken for its story."""
    is_labelled = any(map(_is_named_as_story, kept)) or any(map(_are_filed_as_chapters, _by_folder(kept)))
    if is_labelled or len(notes) < FEWEST_NOTES_OF_A_NOTEBOOK:
        return False
    story = sum(file.stat().st_size for file, sample in kept.items() if _is_story(file, sample))
    return story < LEAST_SHARE_OF_A_NOTEBOOK * sum(file.stat().st_size for file in notes)


def _by_folder(files: Collection[Path]) -> Collection[list[Path]]:
    return grouped((file.parent, file) for file in files).values()


def _are_filed_as_chapters(siblings: list[Path]) -> bool:
    numbers = {each.number for each in series_members(siblings).values()}
    return names.says_book(siblings[0].parent.name) or any(number + 1 in numbers for number in numbers)


def _is_story(file: Path, sample: Sample) -> bool:
    """An outline or a treatise has chapters too, but among lists, or among many other headings."""
    is_divided = 2 * sum(map(names.is_division, sample.headings)) >= len(sample.headings) > 0
    return _is_named_as_story(file) or (is_divided and not sample.is_a_sheet) or sample.is_narrative


def _is_named_as_story(file: Path) -> bool:
    return is_scrivener(file) or names.is_division(file.stem)
