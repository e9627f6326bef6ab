"""The screens that a reader can be on, and the moves between them.

A screen is a passage that the reader goes to, together with the passages that it includes.
"""

import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import replace

from storybible.grouping import grouped
from storybible.story.model import Link, LinkKind, Role, Story
from storybible.story.walking import walk

ENDING_TAGS = ("end", "ending", "the-end", "gameover", "game-over", "death")
MAX_SIDE_PAGES = 40

_RESTART_LABEL = re.compile(r"\b(?:re-?start|replay|(?:play|start|begin) (?:again|over)|new game)\b", re.I)
_BACK_LABEL = re.compile(r"\b(?:back|return)\b", re.I)
_OUTSET = re.compile(r"\b(?:start|beginning|title|menu|again)\b", re.I)
_CLOSING_WORDS = re.compile(
    r"^\W*(?:the end|game over|you (?:have )?(?:died|won|win|lose|lost|are dead))\W*$", re.I | re.M
)
_MENU_PAGE = re.compile(
    r"(?:\w*menu\W?_?)?(?:credits|about|settings|options|instructions|how to play|content warnings?)", re.I
)

Move = tuple[str, Link]
"""A link, and the passage in whose text it stands."""


def _goes_back(link: Link) -> bool:
    return bool(_BACK_LABEL.search(link.label)) and not _OUTSET.search(link.label)


def _likeliest_start(story: Story) -> str:
    linked = {link.target for passage in story.passages.values() for link in passage.links}
    told = (passage for passage in story.passages.values() if passage.role is Role.STORY)
    return min(told, key=lambda p: (p.name.casefold() != "start", not p.links, p.name in linked)).name


class Graph:
    """A story as screens and moves.

    Attributes:
        links: Each passage's links to passages that exist, the author's declared ones among them.
        shown: The passages on each screen, its own first.
        moves: For each screen, the screens that can come next and the first link to each.
        interruptions: Screens that only a script or a header jumps to. They are linked from the start.
        asides: Headers, menus and the pages that only they open. These are on no route.
    """

    def __init__(self, story: Story, starts: Iterable[str], declared: Mapping[str, Sequence[str]]) -> None:
        self.passages = story.passages
        self.starts = tuple(dict.fromkeys(s for s in (story.start, *starts) if s and s in story.passages))
        self.guessed_start = not self.starts and any(p.role is Role.STORY for p in story.passages.values())
        if self.guessed_start:
            self.starts = (_likeliest_start(story),)
        self._story = story
        self.links = {name: tuple(self._known_links(name, declared.get(name, ()))) for name in self.passages}
        self.shown: dict[str, tuple[str, ...]] = {}
        self.moves: dict[str, dict[str, Move]] = {}
        self.interruptions: set[str] = set()
        walk(self.starts, self._open)
        self._link_interruptions()
        self._drop_restarts()
        self._add_returns()
        self.screens = self._reading_order()
        self.moves = {screen: self.moves[screen] for screen in self.screens}
        sources = grouped((target, screen) for screen, moves in self.moves.items() for target in moves)
        self.sources = {screen: sources.get(screen, []) for screen in self.screens}
        self.hosts = grouped((name, screen) for screen in self.screens for name in self.shown[screen])
        self.asides = self._asides()

    def frame(self) -> list[str]:
        """Return the passages that are there without a link from the story: menus, set-up and the like."""
        scripted = [link.target for script in self._story.scripts for link in script.links]
        names = [name for name, passage in self.passages.items() if passage.role is not Role.STORY]
        return [name for name in (*names, *self._story.menu, *scripted) if name in self.passages]

    def always_shown(self, screen: str) -> Iterable[str]:
        return walk([screen], lambda name: (k.target for k in self._includes(name) if not k.condition))

    def is_open_ended(self, screen: str) -> bool:
        """Tell whether a link here leads somewhere unknown: it is broken, or worked out in play."""
        return any(
            link.kind is not LinkKind.INCLUDE and link.target not in self.passages
            for name in self.shown[screen]
            if name == screen or self.passages[name].role is not Role.CODE
            for link in self.passages[name].links
        )

    def is_marked_ending(self, screen: str) -> bool:
        passage = self.passages[screen]
        return passage.has_tag(*ENDING_TAGS) or bool(_CLOSING_WORDS.search(passage.prose[-200:]))

    def _known_links(self, name: str, declared: Sequence[str]) -> Iterator[Link]:
        passage = self.passages[name]
        yield from (link for link in passage.links if link.target in self.passages)
        written = {link.target for link in passage.links if link.kind is not LinkKind.INCLUDE}
        for target in dict.fromkeys(declared):
            if target in self.passages and target not in written:
                yield Link(target, LinkKind.COMPUTED, "", passage.line)

    def _includes(self, name: str) -> list[Link]:
        # A widget's callers have its links already. Its passage also holds other widgets, whose links they lack.
        if self.passages[name].role is Role.CODE:
            return []
        return [link for link in self.links[name] if link.kind is LinkKind.INCLUDE]

    def _open(self, screen: str) -> Iterable[str]:
        if screen in self.moves:
            return ()
        conditions: dict[str, str | None] = {}
        pending: list[tuple[str, str | None]] = [(screen, None)]
        while pending:
            name, condition = pending.pop()
            if name not in conditions:
                conditions[name] = condition
                pending += [(k.target, k.condition or condition) for k in reversed(self._includes(name))]
        self.shown[screen] = tuple(conditions)
        moves = self.moves[screen] = {}
        for name, condition in conditions.items():
            if name != screen and self.passages[name].role is Role.CODE:
                continue
            for link in self.links[name]:
                if link.kind is not LinkKind.INCLUDE:
                    inherits = condition and not link.condition
                    moves.setdefault(
                        link.target, (name, replace(link, condition=condition) if inherits else link)
                    )
        return moves

    def _link_interruptions(self) -> None:
        if not self.starts:
            return
        for passage in (*self.passages.values(), *self._story.scripts):
            if passage.role is Role.STORY or passage.has_tag("widget"):
                continue
            for link in passage.links:
                is_automatic = link.kind is LinkKind.JUMP and not link.label
                if is_automatic and link.target in self.passages and link.target not in self.moves:
                    self.interruptions.add(link.target)
                    self.moves[self.starts[0]][link.target] = (passage.name, link)
                    walk([link.target], self._open)

    def _drop_restarts(self) -> None:
        depth = walk(self.starts, self.moves.__getitem__)
        going_back = []
        for screen, moves in self.moves.items():
            if screen in self.starts[:1] or _MENU_PAGE.fullmatch(screen):
                continue
            only_starts = all(target in self.starts[:1] for target in moves)
            tagged = self.passages[screen].has_tag(*ENDING_TAGS)
            for target, (_, link) in list(moves.items()):
                says_so = tagged or _RESTART_LABEL.search(link.label)
                if only_starts and not says_so and _goes_back(link) and not self.is_marked_ending(screen):
                    going_back.append(screen)
                elif only_starts or (says_so and depth[target] < depth[screen]):
                    del moves[target]
        # “Back” returns to a hub, unless the story would then have no ending at all.
        for screen in going_back if all(self.moves.values()) else ():
            self.moves[screen].clear()

    def _add_returns(self) -> None:
        """Let the reader come back from a side page, such as an inventory with nothing but a Back link."""
        returning = {
            screen
            for screen in self.moves
            if any(self.passages[name].returns for name in self.shown[screen])
            and not self.is_marked_ending(screen)
        }
        sides = {page: side for page in returning if (side := self._side_from(page, returning))}
        openers: dict[str, list[str]] = {}
        for screen, moves in self.moves.items():
            pages = [target for target in moves if target in sides and screen not in sides[target]]
            # Where there is no other way on, these pages are where the story ends.
            if len(pages) < len(moves) or self.is_marked_ending(screen):
                for page in pages:
                    openers.setdefault(page, []).append(screen)
        for page, screens in openers.items():
            for screen in screens:
                if len(screens) == 1 and not self.is_marked_ending(screen):
                    back = Link(screen, LinkKind.JUMP, "", self.passages[page].line)
                    self.moves[page][screen] = (page, back)
                else:
                    # Several screens open it. Links back to all would join their branches, so each includes it.
                    del self.moves[screen][page]
                    self.shown[screen] = tuple(dict.fromkeys((*self.shown[screen], *sides[page])))

    def _side_from(self, page: str, returning: set[str]) -> list[str]:
        """Return the passages of a side page and its sub-pages, or none if the story goes on from there."""
        screens = [page]
        for screen in screens:
            moves = self.moves[screen]
            if len(screens) + len(moves) > MAX_SIDE_PAGES or not (moves or screen in returning):
                return []
            screens += [target for target in moves if target not in screens]
        return [name for screen in screens for name in self.shown[screen]]

    def _reading_order(self) -> tuple[str, ...]:
        """Order screens branch by branch, with a passage where branches rejoin after all of them."""
        finished: list[str] = []
        seen: set[str] = set()
        stack: list[tuple[str, Iterator[str]]] = [("", reversed(self.starts))]
        while stack:
            following = next((name for name in stack[-1][1] if name not in seen), None)
            if following is None:
                finished.append(stack.pop()[0])
            else:
                seen.add(following)
                stack.append((following, reversed(self.moves[following])))
        return tuple(reversed(finished[:-1]))

    def _asides(self) -> tuple[str, ...]:
        def after(name: str) -> Iterator[str]:
            return (link.target for link in self.links[name] if link.target not in self.hosts)

        found = walk((name for name in self.frame() if name not in self.hosts), after) if self.starts else {}
        return tuple(name for name in found if self.passages[name].role is not Role.CODE)
