"""The states in which a reader can be left with no way on, or with none that leads to an ending."""

from collections import Counter
from collections.abc import Collection, Iterator

from storybible.grouping import grouped
from storybible.play.exploration import Exploration, Page
from storybible.play.turns import SET_UP
from storybible.play.walkthroughs import Walkthrough, Walkthroughs
from storybible.story.traversal import walk

MAX_PAGES_ROUND_A_STOP = 200
MAX_STOPS_TRIED = 20


def dead_ends(ways: Walkthroughs, asides: Collection[str], start: str) -> Iterator[tuple[str, Walkthrough]]:
    """Yield the screens on which a reader can surely be left with no way on, and how."""
    tried: Counter[str] = Counter()
    for page in ways.pages:
        if (
            page.screen == SET_UP
            or page.screen in asides
            or any(e.is_move and not e.is_frame for e in page.edges)
        ):
            continue
        tried[page.screen] += 1
        if tried[page.screen] <= MAX_STOPS_TRIED and _is_stop(page, asides, start):
            tried[page.screen] += MAX_STOPS_TRIED
            yield page.screen, ways.to_page(page)


def run_outs(ways: Walkthroughs) -> Iterator[tuple[str, Walkthrough]]:
    """Yield each place at which a flowing story surely has nothing more for some reader: its passage, and how."""
    found = set()
    for page in ways.pages:
        stop = page.runs_out
        if stop and stop not in found and page.is_played and not (page.edges or page.is_open or page.ends):
            found.add(stop)
            yield stop.passage, ways.to_page(page)


def traps(
    states: Exploration, ways: Walkthroughs, finishes: Collection[str], asides: Collection[str], start: str
) -> Iterator[tuple[tuple[str, ...], Walkthrough]]:
    """Yield the screens that a reader can be left going round, never to meet one of `finishes` or a dead end."""
    onward = {
        page: [edge.page for edge in page.edges if not (edge.is_frame and edge.page.screen == start)]
        for page in states.pages
    }
    sources = grouped((later, page) for page, pages in onward.items() for later in pages)
    story_pages = [page for page in states.pages if page.screen not in asides]
    free = [
        p for p in story_pages if p.is_open or p.ends or p.screen in finishes or _is_stop(p, asides, start)
    ]
    passed = set(walk(free, lambda page: sources.get(page, ())))
    reported: set[str] = set()
    for first in ways.pages:
        if first in passed or first.screen in asides or first.screen == SET_UP:
            continue
        pages = walk([first], lambda page: (later for later in onward[page] if later not in passed))
        passed.update(pages)
        screens = tuple(dict.fromkeys(page.screen for page in pages if page.screen not in asides))
        if reported.isdisjoint(screens) and screens[1:]:
            yield screens, ways.to_page(first)
        reported.update(screens)


def _is_stop(first: Page, asides: Collection[str], start: str) -> bool:
    """Tell whether nothing on a page, or on the side pages that it opens, leads to another screen."""
    pages = {first: None}
    for page in (pending := [first]):
        if (
            not page.is_played
            or page.ends
            or (page.is_open and page.screen == first.screen)
            or len(pages) > MAX_PAGES_ROUND_A_STOP
        ):
            return False
        for edge in page.edges:
            if edge.page.screen != first.screen and edge.page.screen not in asides:
                if not (edge.is_frame and edge.page.screen == start):
                    return False
            elif edge.page not in pages:
                pages[edge.page] = None
                pending.append(edge.page)
    return True
