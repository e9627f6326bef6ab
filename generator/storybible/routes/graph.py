"""The screens that a reader can be on, and the moves between them.

A screen is a passage that the reader goes to, together with the passages that it includes.
"""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import replace

from storybible.grouping import grouped
from storybible.play.coverage import Coverage
from storybible.play.turns import SETUP_SCREEN
from storybible.routes.endings import Marks, goes_back, is_main_menu, is_menu_page, restarts
from storybible.story.model import Link, LinkKind, Role, Story
from storybible.story.traversal import reading_order, walk

MAX_SIDE_PAGES = 40
MAIN_MENU_DEPTH = 3

Move = tuple[str, Link]
"""A link, and the passage in whose text it stands."""


def _likeliest_start(story: Story) -> str:
    linked = {link.target for passage in story.passages.values() for link in passage.links}
    told = (passage for passage in story.passages.values() if passage.role is Role.STORY)
    return min(told, key=lambda p: (p.name.casefold() != "start", not p.links, p.name in linked)).name


class Graph:
    """A story as screens and moves. Given what readers have `reached`, it has only the moves that they can make.

    Attributes:
        shown: The passages on each screen, its own first.
        moves: For each screen, the screens that can come next and the first link to each.
        interruptions: Screens that only a script or a header jumps to. They are linked from the start.
        asides: Headers, menus and the pages that only they open. These are on no route.
        barred: The screens that have a link which no reader can take.
        finishing: The screens on which the story can say that it is over, though other readers may go on.
        restarting: The screens whose link back to the start is a restart, and so no move.
    """

    def __init__(
        self,
        story: Story,
        starts: Iterable[str],
        declared: Mapping[str, Sequence[str]],
        marks: Marks,
        reached: Coverage | None = None,
    ) -> None:
        self.passages = story.passages
        entries = set(story.entries).difference(*declared.values())
        every = (story.start, *starts, *filter(entries.__contains__, story.entries))
        self.starts = tuple(dict.fromkeys(s for s in every if s and s in story.passages))
        self.guessed_start = not self.starts and any(p.role is Role.STORY for p in story.passages.values())
        if self.guessed_start:
            self.starts = (_likeliest_start(story),)
        self._story, self._marks, self._reached = story, marks, reached
        self._seen = {name for name, _ in reached.spots()} if reached else None
        self._labelled: dict[tuple[str, str, str], Move] = {}
        self.barred: set[str] = set()
        self._declared, self._links = declared, dict[str, tuple[Link, ...]]()
        self.shown: dict[str, tuple[str, ...]] = {}
        self.moves: dict[str, dict[str, Move]] = {}
        self.interruptions: set[str] = set()
        self.restarting: set[str] = set()
        walk(self.starts, self._open)
        self._link_interruptions()
        self._drop_restarts()
        self._add_returns()
        self.screens = reading_order(self.starts, self.moves)
        self.moves = {screen: self.moves[screen] for screen in self.screens}
        sources = grouped((target, screen) for screen, moves in self.moves.items() for target in moves)
        self.sources = {screen: sources.get(screen, []) for screen in self.screens}
        self.hosts = grouped((name, screen) for screen in self.screens for name in self.shown[screen])
        self.asides = self._asides()
        self.finishing = {
            screen
            for screen in self.screens
            if (screen in reached.ends if reached else any(self.passages[n].ends for n in self.shown[screen]))
            and screen not in declared
        }

    def follow_edit(self, story: Story) -> None:
        self._story, self.passages, self._links = story, story.passages, {}

    def links_of(self, name: str) -> tuple[Link, ...]:
        """Return a passage's links to passages that exist, the author's declared ones among them."""
        if name not in self._links:
            self._links[name] = tuple(self._known_links(name)) if name in self.passages else ()
        return self._links[name]

    def frame(self) -> list[str]:
        """Return the passages that are there without a link from the story: menus, set-up and the like."""
        scripted = [link.target for script in self._story.scripts for link in script.links]
        names = [name for name, passage in self.passages.items() if passage.role is not Role.STORY]
        return [name for name in (*names, *self._story.menu, *scripted) if name in self.passages]

    def always_shown(self, screen: str) -> Iterable[str]:
        return walk([screen], lambda name: (k.target for k in self._includes(name) if not k.condition))

    def is_open_ended(self, screen: str) -> bool:
        """Tell whether a link here leads somewhere unknown: it is broken, or worked out in play."""
        if self._reached:
            way = self._reached.unresolved.get(screen)
            if screen in self._reached.opaque or (way and not way.origin.is_frame):
                return True
        return any(
            link.kind is not LinkKind.INCLUDE and link.target not in self.passages
            for name in self.shown[screen]
            if name == screen or self.passages[name].role is not Role.CODE
            for link in self.passages[name].links
        )

    def is_marked_ending(self, screen: str) -> bool:
        return self._marks.is_marked(self.passages[screen])

    def move(self, screen: str, target: str, label: str) -> Move:
        """Return the link between two screens, the one with this label if there are several."""
        usual = self.moves[screen].get(target) or self.moves[self.starts[0]][target]
        return self._labelled.get((screen, target, label), usual)

    def _known_links(self, name: str) -> Iterator[Link]:
        passage = self.passages[name]
        yield from (link for link in passage.links if link.target in self.passages)
        written = {link.target for link in passage.links if link.kind is not LinkKind.INCLUDE}
        for target in dict.fromkeys(self._declared.get(name, ())):
            if target in self.passages and target not in written:
                yield Link(target, LinkKind.COMPUTED, "", passage.line)

    def _includes(self, name: str) -> list[Link]:
        # A widget's callers have its links already. Its passage also holds other widgets, whose links they lack.
        if self.passages[name].role is Role.CODE:
            return []
        return [link for link in self.links_of(name) if link.kind is LinkKind.INCLUDE]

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
        spots = self._reached.shown.get(screen, set()) if self._reached else None
        self.shown[screen] = tuple(n for n in conditions if spots is None or n == screen or (n, 0) in spots)
        if spots and self._story.program.blocks:
            # Choices that are waiting take the flow along, into passages that no link says are shown here.
            others = {
                name for name, number in spots if not number and name in self.passages
            } - conditions.keys()
            self.shown[screen] += tuple(sorted(others))
        written = [
            (name, replace(link, condition=condition) if condition and not link.condition else link)
            for name, condition in conditions.items()
            if name == screen or self.passages[name].role is not Role.CODE
            for link in self.links_of(name)
            if link.kind is not LinkKind.INCLUDE
        ]
        self._labelled |= {(screen, move[1].target, move[1].label): move for move in reversed(written)}
        ways = grouped((move[1].target, move) for move in self._playable(screen, written))
        # A link that is always there speaks for any to the same place that are not.
        self.moves[screen] = {
            t: min(moves, key=lambda move: bool(move[1].condition)) for t, moves in ways.items()
        }
        return self.moves[screen]

    def _playable(self, screen: str, written: list[Move]) -> list[Move]:
        """Drop the links that no reader can take, and add those whose targets have come out in play."""
        if not self._reached:
            return written
        played = self._reached.moves.get(screen, {})
        is_free = screen in self._reached.unresolved
        kept = [(name, link) for name, link in written if is_free or link.target in played]
        if any(link.target not in played and name == screen for name, link in written) and not is_free:
            self.barred.add(screen)
        kept.sort(key=lambda move: all(way.label != move[1].label for way in played.get(move[1].target, ())))
        order = {link.target: index for index, (_, link) in reversed(list(enumerate(written)))}
        kept.sort(key=lambda move: order[move[1].target])
        returns = any(self.passages[name].returns for name in self.shown[screen])
        for target, ways in played.items():
            way = next((way for way in ways if not way.origin.is_frame), None)
            if way and target in self.passages and target not in order and target != screen and not returns:
                kept.append(
                    (
                        screen,
                        Link(target, LinkKind.COMPUTED, way.label, self.passages[screen].line),
                    )
                )
        return kept

    def _link_interruptions(self) -> None:
        if not self.starts:
            return
        for passage in (*self.passages.values(), *self._story.scripts):
            if passage.role is Role.STORY or passage.has_tag("widget"):
                continue
            for link in passage.links:
                is_automatic = link.kind is LinkKind.JUMP and not link.label
                if is_automatic and self._may_be_seen(link.target) and link.target not in self.moves:
                    self.interruptions.add(link.target)
                    self.moves[self.starts[0]][link.target] = (passage.name, link)
                    walk([link.target], self._open)

    def _may_be_seen(self, name: str) -> bool:
        return name in self.passages and (self._seen is None or name in self._seen)

    def _drop_restarts(self) -> None:
        depth = walk(self.starts, self.moves.__getitem__)
        menus = {name for name in self.moves if depth[name] <= MAIN_MENU_DEPTH and is_main_menu(name)}
        going_back = []
        for screen, moves in self.moves.items():
            if screen in self.starts[:1] or screen in self._marks.not_endings or is_menu_page(screen):
                continue
            is_marked, is_declared = (
                self.is_marked_ending(screen),
                self._marks.is_declared(self.passages[screen]),
            )
            # A page that the menu itself opens is one of the menu's.
            outsets = {*self.starts[:1], *(m for m in menus if is_marked or depth[m] < depth[screen] - 1)}
            # A story that says where it ends may well use its first passage as a hub.
            only_starts = outsets.issuperset(moves) and not self._story.program.is_flow
            for target, (_, link) in list(moves.items()):
                says_so = is_declared or restarts(link)
                if only_starts and not says_so and goes_back(link) and not is_marked:
                    going_back.append(screen)
                elif only_starts or (says_so and depth[target] < depth[screen]):
                    del moves[target]
                    self.restarting.add(screen)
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

    def _asides(self) -> tuple[str, ...]:
        def after(name: str) -> Iterator[str]:
            linked = (link.target for link in self.links_of(name) if name not in self.hosts)
            played = self._reached.moves.get(name, ()) if self._reached else ()
            return (each for each in (*linked, *played) if each not in self.hosts and self._may_be_seen(each))

        framed = [name for name in self.frame() if name not in self.hosts]
        roots = [
            name for name in framed if self._may_be_seen(name) or self.passages[name].role is not Role.STORY
        ]
        roots += (
            [each for screen in (SETUP_SCREEN, *self.screens) for each in after(screen)]
            if self._reached
            else []
        )
        found = walk(roots, after) if self.starts else {}
        return tuple(name for name in found if self.passages[name].role is not Role.CODE)
