"""Choosing the value of `story` for a folder that may hold much else."""

import os
from collections import Counter
from collections.abc import Callable, Mapping
from dataclasses import dataclass, replace
from itertools import combinations
from pathlib import Path

from storybible.bible.canon import Canon
from storybible.bible.story_loader import arranged_story, choices_of
from storybible.formats import file_names as names
from storybible.formats.folders import files_in, is_another_project
from storybible.formats.loader import game_files, read_story
from storybible.formats.registry import document_suffixes, is_linear, noteworthy_suffixes, source_suffixes
from storybible.grouping import grouped
from storybible.settings import Options, Settings, is_paperwork
from storybible.story.model import Omission, Story

ANOTHER_PROJECT = "a project of its own"
APART = "apart from the story"
MIN_PEER_SHARE = 0.2
"""Of the longest file's words. A file with fewer is no sign that the book has more than one."""


@dataclass(frozen=True)
class Sources:
    """`setting` is the value for `story`. `left` gives the reason for each file or folder that is not `taken`."""

    setting: list[str]
    story: Story
    taken: list[Path]
    left: dict[Path, str]

    @property
    def named_notes(self) -> list[str]:
        """The sources of a book that are read only because the setting names them."""
        others = self.setting if self.setting[1:] and is_linear(self.story) else ()
        return [
            each for each in others if names.says_notes(Path(each).stem) or names.says_draft(Path(each).stem)
        ]


def find_sources(folder: Path, configured: Options | None, canon: Canon) -> Sources:
    """The files are found by loading the story from the setting, exactly as a build will."""
    reasons: Mapping[Path, Omission] = {}
    if configured and Settings.resolve(folder, configured).story:
        setting = [configured.story] if isinstance(configured.story, str) else configured.story
    else:
        setting, reasons = _guess_setting(folder, canon)
    paths = Settings.resolve(folder, Options(story=setting)).story
    story = arranged_story(paths, configured.format if configured else None, canon)
    held = (*(passage.file for passage in (*story.passages.values(), *story.scripts)), *story.included)
    taken = list(dict.fromkeys((*game_files(paths, choices_of(canon)), *held)))
    reasons, used = {**reasons, **story.left_out}, set(taken)
    suffixes = noteworthy_suffixes()
    others = (f for f in files_in(folder) if f.suffix.lower() in suffixes and not is_paperwork(f))
    left: dict[Path, str] = {file: reasons.get(file, APART) for file in others if file not in used}
    left |= {
        each: ANOTHER_PROJECT
        for each in sorted(folder.iterdir())
        if is_another_project(each) and each not in paths
    }
    return Sources(setting, story, taken, left)


def _guess_setting(folder: Path, canon: Canon) -> tuple[list[str], Mapping[Path, Omission]]:
    """A game wins over any chapters, so games in folders of research or backups are ignored."""
    usual, documents = choices_of(canon), document_suffixes()

    def without_games_in(is_aside: Callable[[str], bool]) -> Callable[[Path], bool]:
        def is_left_out(file: Path) -> bool:
            top = file.relative_to(folder).parts[:-1][:1] if file.is_relative_to(folder) else ()
            is_game = file.suffix.lower() not in documents
            return usual.is_left_out(file) or (is_game and any(map(is_aside, top)))

        return is_left_out

    for is_aside in (
        names.says_set_aside,
        lambda name: names.says_set_aside(name) and not names.says_draft(name),
    ):
        rules = replace(usual, is_left_out=without_games_in(is_aside), is_guessed=True)
        if files := game_files([folder], rules):
            return list(dict.fromkeys(_top_source(file.relative_to(folder)) for file in files)), {}
    story = read_story([folder], None, rules)
    return _book_sources(folder, story), {
        f: why for f, why in story.left_out.items() if f.suffix.lower() in documents
    }


def _top_source(file: Path) -> str:
    """Name the story by its top folders and by patterns, so that files written later are read too."""
    if len(file.parts) > 1:
        return f"{file.parts[0]}/"
    return f"*{file.suffix.lower()}" if file.suffix.lower() in source_suffixes() else file.name


def _book_sources(folder: Path, story: Story) -> list[str]:
    """Take the top folder, or kind of loose file, with the most words, and any other that continues its numbers."""
    words = Counter[Path]()
    for passage in story.passages.values():
        words[passage.file.relative_to(folder)] += passage.words
    is_in_folders = all(file.parts[1:] or names.is_unnumbered_division(file.stem) for file in words)
    # A pattern would put an epilogue straight after the prologue, and before the folders between them.
    groups = grouped(
        (file.name if is_in_folders and not file.parts[1:] else _top_source(file), file) for file in words
    )
    numbers = {source: _numbers(files) for source, files in groups.items()}
    main = max(
        groups, key=lambda source: (names.says_book(source), sum(words[file] for file in groups[source]))
    )

    def belongs(source: str) -> bool:
        is_a_part = all(names.is_division(file.parts[0].removesuffix(file.suffix)) for file in groups[source])
        is_next = bool(numbers[main] and numbers[source]) and numbers[main].isdisjoint(numbers[source])
        are_numbered = all(each.endswith("/") and names.numbering(each) for each in (main, source))
        return source == main or is_a_part or is_next or are_numbered

    taken = list(filter(belongs, groups))
    numbered = [source for source in taken if numbers[source]]
    if all(numbers[one].isdisjoint(numbers[other]) for one, other in combinations(numbered, 2)):
        in_order = iter(sorted(numbered, key=lambda source: min(numbers[source])))
        taken = [next(in_order) if numbers[source] else source for source in taken]
    return [_narrowed(source, groups[source], words) for source in taken]


def _numbers(files: list[Path]) -> set[int]:
    return {found.number for file in files if (found := names.numbering(file.stem)) and found.is_explicit}


def _narrowed(source: str, files: list[Path], words: Counter[Path]) -> str:
    """Return the narrowest source that will still match new chapters. A book in one file is named outright."""
    if not source.endswith("/"):
        longest, *others = sorted(files, key=lambda file: -words[file])
        has_peers = any(words[file] >= MIN_PEER_SHARE * words[longest] for file in others)
        return source if has_peers or _numbers(files) or names.is_division(longest.stem) else longest.name
    shared = Path(os.path.commonpath([file.parent for file in files]))
    while shared.parts[1:] and (names.numbering(shared.name) or names.says_book(shared.parent.name)):
        shared = shared.parent
    return f"{shared.as_posix()}/"
