"""Telling endings from menus, shared credits and passages that are not written yet."""

import re
from collections.abc import Collection, Mapping
from dataclasses import dataclass

from storybible.memo import memoize
from storybible.story.model import Link, Passage
from storybible.story.traversal import walk

ENDING_TAGS = ("end", "ending", "the-end", "gameover", "game-over", "death")

_RESTART_LABEL = re.compile(
    r"\b(?:re-?start|replay|(?:play|start|begin) (?:again|over)|new game)\b|^\W*(?:the )?end\W*$", re.I
)
_BACK_LABEL = re.compile(r"\b(?:back|return)\b", re.I)
_OUTSET = re.compile(r"\b(?:start|beginning|title|menu|again)\b", re.I)
_CLOSING_WORDS = re.compile(
    r"^\W*(?:the end|game over|you (?:have )?(?:died|die|won|win|lose|lost|are dead))\W*$|[.!?] The End\W*\Z",
    re.I | re.M,
)
_ENDING_NAME = re.compile(r"(?<![a-z])(?:end(?:ing)?|death|game ?over|epilogue)(?![a-z])", re.I)
_MENU_PAGE = re.compile(
    r"(?:\w*menu\W?_?)?(?:credits|about|settings|options|instructions|how to play|content warnings?)", re.I
)
_MAIN_MENU = re.compile(r"(?:(?:main|start|title|game)[\W_]?)?(?:menu|title)(?:[\W_]?(?:screen|page))?", re.I)
_PLACEHOLDER = re.compile(r"(?:(?:Double-click|Tap) this passage\b.{0,50} to edit it|TODO|TBD)?\W*", re.I)


@dataclass(frozen=True)
class Marks:
    """The passages that the author says are endings, and those that are not."""

    endings: Collection[str] = ()
    not_endings: Collection[str] = ()

    def is_declared(self, passage: Passage) -> bool:
        # Where its code says which readers are at an end, the others go on, whatever its tags.
        is_said = passage.name in self.endings or (passage.has_tag(*ENDING_TAGS) and not passage.ends)
        return is_said and passage.name not in self.not_endings

    def is_marked(self, passage: Passage) -> bool:
        is_closed = passage.name not in self.not_endings and _has_closing_words(passage.prose)
        return is_closed or self.is_declared(passage)

    def may_end(self, passage: Passage) -> bool:
        """Tell whether a reader who is left here, though it has links for others, has come to an ending."""
        is_named = bool(_ENDING_NAME.search(passage.name)) or passage.has_tag(*ENDING_TAGS)
        return (is_named and passage.name not in self.not_endings) or self.is_marked(passage)


@memoize
def _has_closing_words(prose: str) -> bool:
    return bool(_CLOSING_WORDS.search(prose[-200:]))


def restarts(link: Link) -> bool:
    return bool(_RESTART_LABEL.search(link.label))


def goes_back(link: Link) -> bool:
    return bool(_BACK_LABEL.search(link.label)) and not _OUTSET.search(link.label)


def is_menu_page(name: str) -> bool:
    return bool(_MENU_PAGE.fullmatch(name))


def is_main_menu(name: str) -> bool:
    return bool(_MAIN_MENU.fullmatch(name))


def is_stub(passage: Passage) -> bool:
    return bool(_PLACEHOLDER.fullmatch(passage.source[:200]))


def endings_and_afterwords(
    passages: Mapping[str, Passage],
    moves: Mapping[str, Collection[str]],
    starts: Collection[str],
    marks: Marks,
) -> tuple[set[str], set[str]]:
    """Find the endings that lead on, as to shared credits, and the screens that only come after them."""
    declared = {name for name in moves if marks.is_declared(passages[name])}
    closing = {n for n in declared if n in marks.endings or declared.isdisjoint(set(moves[n]) - {n})}
    stops = {name for name, onward in moves.items() if set(onward) <= {name} and name not in declared}
    credits = {name for name in stops if is_menu_page(name)}
    marked = {name for name, onward in moves.items() if onward and marks.is_marked(passages[name])}
    shared = {stop for stop in stops if marked and sum(stop in moves[name] for name in marked) > 1}
    closing |= {name for name in marked if shared.issuperset(moves[name])}
    closing |= {n for n, onward in moves.items() if onward and credits.issuperset(onward) and n not in starts}
    before = walk(starts, lambda name: () if name in closing else moves[name])
    return closing, credits | (moves.keys() - before.keys() - closing)
