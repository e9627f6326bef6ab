"""Finding the numbered series among the names in a folder."""

from collections import Counter
from collections.abc import Collection, Mapping
from pathlib import Path

from storybible.formats import file_names as names
from storybible.grouping import grouped


def series_members(paths: Collection[Path], *, is_folder: bool = False) -> dict[Path, names.Numbering]:
    """Return the paths whose numbers belong to a series. Titles such as “40 Days” and “I Wake” do not."""
    found = {path: n for path in paths if (n := names.numbering(path.name if is_folder else path.stem))}
    neighbours = Counter(path.parent for path in paths)
    counted: dict[Path, names.Numbering] = {}
    for (folder, _), series in grouped(((p.parent, n.series), p) for p, n in found.items()).items():
        numbers = {found[path].number for path in series}
        is_a_run = any(number + 1 in numbers for number in numbers) and 2 * len(series) >= neighbours[folder]
        is_explicit = any(found[path].is_explicit for path in series)
        if is_a_run or is_explicit:
            counted |= {path: found[path]._replace(is_explicit=is_explicit) for path in series}
    return counted


def has_explicit_numbers(files: Collection[Path]) -> bool:
    return any(each.is_explicit for each in series_members(files).values())


def untitled_runs(numbered: Mapping[Path, names.Numbering]) -> set[tuple[Path, tuple[str, ...]]]:
    """Return each (folder, series) in which most numbers have a file with no title after the number."""
    runs = grouped(((path.parent, n.series), n) for path, n in numbered.items())
    return {
        key
        for key, run in runs.items()
        if 2 * len({n.number for n in run if not n.title}) > len({n.number for n in run})
    }


def titled_parts(folders: Collection[Path]) -> set[Path]:
    """Return folders such as “Part 2 - A Bad Idea”, but not “Part 2 notes”, nor a second “Part 2”."""
    parts = {
        path: n for path, n in series_members(folders, is_folder=True).items() if names.is_division(path.name)
    }
    copies = Counter((path.parent, n.place) for path, n in parts.items())
    has_bare = {path.parent for path, n in parts.items() if not n.title}
    return {
        path
        for path, n in parts.items()
        if not n.title
        or (copies[path.parent, n.place] == 1 and path.parent not in has_bare and names.has_own_word(n.title))
    }
