"""Deadlocks and livelocks in the state graph: states with no exit, and cycles from which no ending is reachable."""

from collections import Counter
from collections.abc import Collection, Iterator

from storybible.grouping import grouped
from storybible.play.exploration import Exploration, PageState
from storybible.play.turns import SETUP_SCREEN
from storybible.play.walkthroughs import Walkthrough, Walkthroughs
from storybible.story.traversal import walk

MAX_SIDE_STATES = 200
MAX_TRIES_PER_SCREEN = 20


def find_dead_ends(
    walkthroughs: Walkthroughs, asides: Collection[str], start: str
) -> Iterator[tuple[str, Walkthrough]]:
    """Yield each screen on which a reader can surely be left with no exit, with a witness."""
    tried: Counter[str] = Counter()
    for page in walkthroughs.pages:
        has_exit = any(edge.is_move and not edge.is_frame for edge in page.edges)
        if has_exit or page.screen == SETUP_SCREEN or page.screen in asides:
            continue
        tried[page.screen] += 1
        if tried[page.screen] <= MAX_TRIES_PER_SCREEN and _is_dead_end(page, asides, start):
            tried[page.screen] += MAX_TRIES_PER_SCREEN
            yield page.screen, walkthroughs.to_page(page)


def find_run_outs(walkthroughs: Walkthroughs) -> Iterator[tuple[str, Walkthrough]]:
    """Yield the passage of each stop at which a flow story surely runs out of content, with a witness."""
    found = set()
    for page in walkthroughs.pages:
        is_final = page.is_expanded and not (page.edges or page.has_hidden_exit or page.ends)
        if is_final and (stop := page.runs_out) and stop not in found:
            found.add(stop)
            yield stop.passage, walkthroughs.to_page(page)


def find_endless_loops(walkthroughs: Walkthroughs) -> Iterator[tuple[tuple[str, ...], Walkthrough]]:
    """Yield the passages of each cycle that a flow story surely runs round with no choice, with a witness."""

    def forced_move(page: PageState) -> list[PageState]:
        is_forced = page.is_expanded and len(page.edges) == 1 and not (page.has_hidden_exit or page.ends)
        return [edge.page for edge in page.edges if is_forced and edge.is_sure and not edge.clicks]

    seen: set[PageState] = set()
    for first in walkthroughs.pages:
        if first in seen:
            continue
        chain = list(walk([first], lambda page: (each for each in forced_move(page) if each not in seen)))
        seen.update(chain)
        for again in (page for page in forced_move(chain[-1]) if page in chain):
            cycle = chain[chain.index(again) :]
            run = (name for page in cycle for name, _ in page.spots)
            yield tuple(dict.fromkeys(run)), walkthroughs.to_page(first)


def find_traps(
    states: Exploration,
    walkthroughs: Walkthroughs,
    finishes: Collection[str],
    asides: Collection[str],
    start: str,
) -> Iterator[tuple[tuple[str, ...], Walkthrough]]:
    """Yield each group of screens that a reader can circle for ever, reaching neither a finish nor a dead end."""
    successors = {
        page: [edge.page for edge in page.edges if not (edge.is_frame and edge.page.screen == start)]
        for page in states.pages
    }
    predecessors = grouped((later, page) for page, pages in successors.items() for later in pages)
    story_pages = [page for page in states.pages if page.screen not in asides]
    exits = [
        p
        for p in story_pages
        if p.has_hidden_exit or p.ends or p.screen in finishes or _is_dead_end(p, asides, start)
    ]
    done = set(walk(exits, lambda page: predecessors.get(page, ())))
    reported: set[str] = set()
    for first in walkthroughs.pages:
        if first in done or first.screen in asides or first.screen == SETUP_SCREEN:
            continue
        pages = walk([first], lambda page: (later for later in successors[page] if later not in done))
        done.update(pages)
        screens = tuple(dict.fromkeys(page.screen for page in pages if page.screen not in asides))
        if reported.isdisjoint(screens) and screens[1:]:
            yield screens, walkthroughs.to_page(first)
        reported.update(screens)


def _is_dead_end(first: PageState, asides: Collection[str], start: str) -> bool:
    """Tell whether no transition from a state, or from the asides that it opens, leads to another screen."""
    pages = {first: None}
    for page in (pending := [first]):
        may_leave = page.ends or (page.has_hidden_exit and page.screen == first.screen)
        if may_leave or not page.is_expanded or len(pages) > MAX_SIDE_STATES:
            return False
        for edge in page.edges:
            if edge.page.screen != first.screen and edge.page.screen not in asides:
                if not (edge.is_frame and edge.page.screen == start):
                    return False
            elif edge.page not in pages:
                pages[edge.page] = None
                pending.append(edge.page)
    return True
