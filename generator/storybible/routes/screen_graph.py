"""The link graph. Each node is a screen: a passage that the reader goes to, with the passages that it includes."""

from collections.abc import Iterable, Iterator, Mapping, Sequence

from storybible.grouping import grouped
from storybible.play.coverage import Coverage
from storybible.play.turns import SETUP_SCREEN
from storybible.routes.endings import EndingHints, goes_back, is_main_menu, is_menu_page, restarts, retries
from storybible.story.model import LinkKind, Role, has_tag
from storybible.story.script.ir import ExecutionModel
from storybible.story.skeleton import LinkSkeleton, Skeleton
from storybible.story.traversal import reading_order, walk

MAX_SIDE_PAGES = 40
MAIN_MENU_DEPTH = 3

_Written = tuple[str, LinkSkeleton]
"""A link, after the name of the passage that contains it."""


def _likeliest_start(story: Skeleton) -> str:
    linked = {link.target for passage in story.passages.values() for link in passage.links}
    passages = (passage for passage in story.passages.values() if passage.role is Role.STORY)
    return min(passages, key=lambda p: (p.name.casefold() != "start", not p.links, p.name in linked)).name


class ScreenGraph:
    """Given `reached`, it has only the moves that a reader may make. Otherwise it has every link.

    Attributes:
        screens: The nodes, in reading order.
        moves: The edges: for each screen, its successors, each with one representative link.
        shown: The passages on each screen, its own first.
        hosts: The inverse of `shown`: the screens on which each passage appears.
        interruptions: Screens that only a script or a header jumps to. Each gets an edge from the start.
        asides: Headers, menus and the pages that only they open. These are on no route.
        barred: The screens that have a link which no reader can take.
        finishing: The screens on which the story can declare its end, though other readers may go on.
        restarting: The screens that lost an edge because it restarts the story.
    """

    def __init__(
        self,
        story: Skeleton,
        starts: Iterable[str],
        declared: Mapping[str, Sequence[str]],
        hints: EndingHints,
        reached: Coverage | None = None,
    ) -> None:
        self.passages = story.passages
        entries = set(story.entries).difference(*declared.values())
        every = (story.start, *starts, *filter(entries.__contains__, story.entries))
        self.starts = tuple(dict.fromkeys(s for s in every if s and s in story.passages))
        self.guessed_start = not self.starts and any(p.role is Role.STORY for p in story.passages.values())
        if self.guessed_start:
            self.starts = (_likeliest_start(story),)
        self._story, self._hints, self._reached = story, hints, reached
        self._seen = {name for name, _ in reached.spots()} if reached else None
        self._labelled: dict[tuple[str, str, str], LinkSkeleton] = {}
        self.barred: set[str] = set()
        self._declared, self._links = declared, dict[str, list[LinkSkeleton]]()
        self.shown: dict[str, tuple[str, ...]] = {}
        self.moves: dict[str, dict[str, LinkSkeleton]] = {}
        self.interruptions: set[str] = set()
        self.restarting: set[str] = set()
        walk(self.starts, self._expand)
        self._link_interruptions()
        self._drop_restarts()
        self._add_returns()
        self.screens = reading_order(self.starts, self.moves)
        self.moves = {screen: self.moves[screen] for screen in self.screens}
        predecessors = grouped((target, screen) for screen, moves in self.moves.items() for target in moves)
        self.predecessors = {screen: predecessors.get(screen, []) for screen in self.screens}
        self.hosts = grouped((name, screen) for screen in self.screens for name in self.shown[screen])
        self.asides = self._asides()
        self.finishing = {
            screen
            for screen in self.screens
            if (screen in reached.ends if reached else any(self.passages[n].ends for n in self.shown[screen]))
            and screen not in declared
        }

    def links_of(self, name: str) -> Sequence[LinkSkeleton]:
        """Return a passage's links to passages that exist, with those that the author declared."""
        if name not in self._links and name in self.passages:
            self._links[name] = [link for link in self.passages[name].links if link.target in self.passages]
            self._links[name] += [
                LinkSkeleton(target, LinkKind.COMPUTED, "") for target in self.declared_targets(name)
            ]
        return self._links.get(name, ())

    def declared_targets(self, name: str) -> list[str]:
        """Return the declared targets that a passage does not link to already."""
        if name not in self._declared:
            return []
        written = {link.target for link in self.passages[name].links if link.kind is not LinkKind.INCLUDE}
        return [t for t in dict.fromkeys(self._declared[name]) if t in self.passages and t not in written]

    def frame(self) -> list[str]:
        """Return the passages that need no link from the story: menus, set-up, and the targets of scripts."""
        scripted = [link.target for script in self._story.scripts for link in script.links]
        names = [name for name, passage in self.passages.items() if passage.role is not Role.STORY]
        return [name for name in (*names, *self._story.menu, *scripted) if name in self.passages]

    def always_shown(self, screen: str) -> Iterable[str]:
        """Return a screen's passage, and all that it includes unconditionally."""
        return walk([screen], lambda name: (k.target for k in self._includes(name) if not k.condition))

    def is_open_ended(self, screen: str) -> bool:
        """Tell whether a screen has a link that is broken or unresolved."""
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

    def move(self, screen: str, target: str, label: str) -> LinkSkeleton:
        """Return the link between two screens, the one with this label if there are several."""
        usual = self.moves[screen].get(target) or self.moves[self.starts[0]][target]
        return self._labelled.get((screen, target, label), usual)

    def _includes(self, name: str) -> list[LinkSkeleton]:
        # A widget's links are copied to its callers. Following its passage would add those of other widgets there.
        if self.passages[name].role is Role.CODE:
            return []
        return [link for link in self.links_of(name) if link.kind is LinkKind.INCLUDE]

    def _expand(self, screen: str) -> Iterable[str]:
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
        if spots and self._story.execution is ExecutionModel.FLOW:
            # A flow that is gathering choices runs on into other passages, with no link to say that it includes them.
            others = {name for name, number in spots if not number and name in self.passages}
            self.shown[screen] += tuple(sorted(others - conditions.keys()))
        written = [
            (name, link._replace(condition=condition) if condition and not link.condition else link)
            for name, condition in conditions.items()
            if name == screen or self.passages[name].role is not Role.CODE
            for link in self.links_of(name)
            if link.kind is not LinkKind.INCLUDE
        ]
        self._labelled |= {(screen, link.target, link.label): link for _, link in reversed(written)}
        moves = self.moves[screen] = {}
        for link in self._playable(screen, written):
            # Of several links to one target, the first unconditional one stands for the edge.
            if link.target not in moves or (moves[link.target].condition and not link.condition):
                moves[link.target] = link
        return moves

    def _playable(self, screen: str, written: list[_Written]) -> list[LinkSkeleton]:
        """Drop the links that no reader can take, and add the computed ones that `play` has resolved."""
        if not self._reached:
            return [link for _, link in written]
        played = self._reached.moves.get(screen, {})
        is_free = screen in self._reached.unresolved
        kept = [link for _, link in written if is_free or link.target in played]
        if any(link.target not in played and name == screen for name, link in written) and not is_free:
            self.barred.add(screen)
        order = {link.target: index for index, (_, link) in reversed(list(enumerate(written)))}
        # Targets keep their order. Among the links to one, those with a label that was really clicked go first.
        kept.sort(
            key=lambda k: (order[k.target], all(way.label != k.label for way in played.get(k.target, ())))
        )
        if not any(self.passages[name].returns for name in self.shown[screen]):
            for target, ways in played.items():
                way = None if target in order else next((w for w in ways if not w.origin.is_frame), None)
                if way and target in self.passages and target != screen:
                    kept.append(LinkSkeleton(target, LinkKind.COMPUTED, way.label))
        return kept

    def _link_interruptions(self) -> None:
        if not self.starts:
            return
        for passage in (*self.passages.values(), *self._story.scripts):
            if passage.role is Role.STORY or has_tag(passage.tags, "widget"):
                continue
            for link in passage.links:
                is_automatic = link.kind is LinkKind.JUMP and not link.label
                if is_automatic and self._may_be_seen(link.target) and link.target not in self.moves:
                    self.interruptions.add(link.target)
                    self.moves[self.starts[0]][link.target] = link
                    walk([link.target], self._expand)

    def _may_be_seen(self, name: str) -> bool:
        return name in self.passages and (self._seen is None or name in self._seen)

    def _drop_restarts(self) -> None:
        """Remove the edges that begin the story anew, which would otherwise make it all one loop."""
        depth = walk(self.starts, self.moves.__getitem__)
        menus = {name for name in self.moves if depth[name] <= MAIN_MENU_DEPTH and is_main_menu(name)}
        going_back = []
        for screen, moves in self.moves.items():
            if screen in self.starts[:1] or screen in self._hints.denied or is_menu_page(screen):
                continue
            is_marked, is_declared = screen in self._hints.marked, screen in self._hints.declared
            # A link back to a menu, from a page that the menu opens directly, is navigation and no restart.
            menus_and_start = {
                *self.starts[:1],
                *(m for m in menus if is_marked or depth[m] < depth[screen] - 1),
            }
            retried = {t for t, link in moves.items() if retries(link) and depth[t] < depth[screen]}
            # A flow story declares its endings, so a link to its first passage is probably a return to a hub.
            only_restarts = (
                (menus_and_start | retried).issuperset(moves)
                and not menus_and_start.isdisjoint(moves)
                and self._story.execution is ExecutionModel.PAGES
            )
            for target, link in list(moves.items()):
                is_explicit = is_declared or restarts(link)
                if only_restarts and not is_explicit and goes_back(link) and not is_marked:
                    going_back.append(screen)
                elif only_restarts or (is_explicit and depth[target] < depth[screen]):
                    del moves[target]
                    self.restarting.add(screen)
        # “Back” returns to a hub, unless the story would then have no ending at all.
        for screen in going_back if all(self.moves.values()) else ():
            self.moves[screen].clear()

    def _add_returns(self) -> None:
        """Model the return from a side page, such as an inventory with nothing but a Back link."""
        returning = {
            screen
            for screen in self.moves
            if any(self.passages[name].returns for name in self.shown[screen])
            and screen not in self._hints.marked
        }
        sides = {page: side for page in returning if (side := self._side_page_tree(page, returning))}
        openers: dict[str, list[str]] = {}
        for screen, moves in self.moves.items():
            pages = [target for target in moves if target in sides and screen not in sides[target]]
            # Where there is no other way on, these pages are where the story ends.
            if len(pages) < len(moves) or screen in self._hints.marked:
                for page in pages:
                    openers.setdefault(page, []).append(screen)
        for page, screens in openers.items():
            for screen in screens:
                if len(screens) == 1 and screen not in self._hints.marked:
                    self.moves[page][screen] = LinkSkeleton(screen, LinkKind.JUMP, "")
                else:
                    # Return edges to several openers would connect their branches, so inline it into each.
                    del self.moves[screen][page]
                    self.shown[screen] = tuple(dict.fromkeys((*self.shown[screen], *sides[page])))

    def _side_page_tree(self, page: str, returning: set[str]) -> list[str]:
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
