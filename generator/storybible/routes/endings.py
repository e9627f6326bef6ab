"""Heuristics that tell endings from menus, shared credits and unwritten passages."""

import re
from collections.abc import Collection, Mapping
from dataclasses import dataclass

from storybible.memo import memoize
from storybible.story.model import Story, has_tag
from storybible.story.skeleton import LinkSkeleton, PassageSkeleton
from storybible.story.traversal import walk

ENDING_TAGS = ("end", "ending", "the-end", "gameover", "game-over", "death")

_RESTART_LABEL = re.compile(
    r"\b(?:re-?start|replay|(?:play|start|begin) (?:again|over)|new game)\b|^\W*(?:the )?end\W*$", re.I
)
_RETRY_LABEL = re.compile(r"\b(?:again|retry)\b", re.I)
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
class EndingOverrides:
    """The passages that the canon file says are endings, and are not."""

    endings: Collection[str] = ()
    not_endings: Collection[str] = ()


@dataclass(frozen=True)
class EndingHints:
    """All that the canon file, the tags and the prose say about endings, as sets of passage names.

    Attributes:
        listed: Under `endings` in the canon file, as `denied` are under `not_endings`.
        declared: Listed, or tagged as an ending.
        marked: Declared, or closing with words such as “The End”.
        stubs: Empty, or holding only a placeholder.
    """

    listed: frozenset[str]
    denied: frozenset[str]
    declared: frozenset[str]
    marked: frozenset[str]
    stubs: frozenset[str]

    def may_end(self, passage: PassageSkeleton) -> bool:
        """Tell whether a passage that has links for some readers is an ending for those who are left with none."""
        is_named = bool(_ENDING_NAME.search(passage.name)) or has_tag(passage.tags, *ENDING_TAGS)
        return (is_named and passage.name not in self.denied) or passage.name in self.marked


def ending_hints(story: Story, marks: EndingOverrides) -> EndingHints:
    passages, listed, denied = story.passages.values(), frozenset(marks.endings), frozenset(marks.not_endings)
    # If its code says which readers are at an end, the others go on, whatever its tags.
    declared = listed.union(p.name for p in passages if p.tags and not p.ends and p.has_tag(*ENDING_TAGS))
    marked = declared.union(p.name for p in passages if _has_closing_words(p.prose))
    stubs = frozenset(p.name for p in passages if _PLACEHOLDER.fullmatch(p.source[:200]))
    return EndingHints(listed, denied, declared - denied, marked - denied, stubs)


@memoize
def _has_closing_words(prose: str) -> bool:
    return bool(_CLOSING_WORDS.search(prose[-200:]))


def restarts(link: LinkSkeleton) -> bool:
    return bool(_RESTART_LABEL.search(link.label))


def retries(link: LinkSkeleton) -> bool:
    """Alone, such a link may only repeat a puzzle."""
    return restarts(link) or bool(_RETRY_LABEL.search(link.label))


def goes_back(link: LinkSkeleton) -> bool:
    return bool(_BACK_LABEL.search(link.label)) and not _OUTSET.search(link.label)


def is_menu_page(name: str) -> bool:
    return bool(_MENU_PAGE.fullmatch(name))


def is_main_menu(name: str) -> bool:
    return bool(_MAIN_MENU.fullmatch(name))


def endings_and_afterwords(
    moves: Mapping[str, Collection[str]], starts: Collection[str], hints: EndingHints
) -> tuple[set[str], set[str]]:
    """Find the endings that link onward, as to shared credits, and the screens that come only after those."""
    declared = moves.keys() & hints.declared
    closing = {n for n in declared if n in hints.listed or declared.isdisjoint(set(moves[n]) - {n})}
    stops = {name for name, onward in moves.items() if set(onward) <= {name} and name not in declared}
    credits = {name for name in stops if is_menu_page(name)}
    marked = {name for name, onward in moves.items() if onward and name in hints.marked}
    shared = {stop for stop in stops if marked and sum(stop in moves[name] for name in marked) > 1}
    closing |= {name for name in marked if shared.issuperset(moves[name])}
    closing |= {n for n, onward in moves.items() if onward and credits.issuperset(onward) and n not in starts}
    before = walk(starts, lambda name: () if name in closing else moves[name])
    return closing, credits | (moves.keys() - before.keys() - closing)
