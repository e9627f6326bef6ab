"""The story's shape: its map, its endings and its variables."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache, partial

from storybible.bible.model import Fact
from storybible.cache.model import FactType
from storybible.play.walkthroughs import WalkthroughStep
from storybible.routes.history import ForkChoice
from storybible.routes.queries import ROUTES_BY_LINKS, Routes
from storybible.settings import Audience
from storybible.site.context import Context
from storybible.site.map.drawing import MapPage, StoryMap
from storybible.site.map.path_tree import PathTree
from storybible.site.map.variables import gated_content, possible_values
from storybible.site.outputs import READERS, Output, Page
from storybible.site.pacing import pages as pacing_pages
from storybible.story.model import Story
from storybible.story.variables import story_variables

MAX_CHOICES = 4
MAX_OUTCOMES = 3
MAX_CAST = 6
MAX_STEPS_ON_A_PAGE = 600
MAX_PLACES_OF_USE = 40


@dataclass(frozen=True)
class EndingCard:
    """An ending's card. `closing` is its last words, `words` its route's length, `sheet` its beat sheet's path."""

    name: str
    closing: str
    routes: int
    words: int
    choices: list[ForkChoice]
    cast: list[str]
    outcomes: list[Fact]
    sheet: str | None
    steps: tuple[WalkthroughStep, ...]


def outputs(context: Context) -> Iterator[Output]:
    story, routes = context.project.story, context.project.routes
    if not story or not routes or not routes.starts:
        return
    yield from _map(context, story, routes)
    write, audience = partial(_endings_page, context, routes), READERS if routes.endings else Audience.AUTHOR
    yield Page(
        "endings", "Endings", write, in_nav=True, wide=True, told=context.told.always, audience=audience
    )
    if variables := story_variables(story, routes.order):

        def state() -> str:
            return context.render(
                "map/state.md",
                variables=variables,
                values=possible_values(routes, [variable.name for variable in variables]),
                openings=gated_content(story, routes),
                most=MAX_PLACES_OF_USE,
            )

        yield Page("state", "Story variables", state, in_nav=True)


def _map(context: Context, story: Story, routes: Routes) -> Iterator[Page]:
    pacing = context.project.pacing
    ratings = pacing.ratings if pacing else {}
    story_map = StoryMap(context, story, routes, ratings)
    numbers = story_map.numbers

    @cache
    def on_every_page() -> dict[str, object]:
        tree = PathTree(routes, numbers)
        return {
            "finder": [(name, story_map.address(name), tree.last.get(name, -1)) for name in numbers],
            "steps": " ".join(f"{numbers.get(name, -1)},{before}" for name, before in tree.steps),
        }

    def write(page: MapPage) -> str:
        return context.render(
            "map/map.md",
            routes=routes,
            by_links=ROUTES_BY_LINKS,
            page=page,
            pages=story_map.pages,
            anchor=story_map.anchor,
            joined=story_map.draw(page.joined) if page.joined else None,
            islands=[story_map.draw(island) for island in page.islands],
            provenance=pacing.provenance if pacing and ratings else "",
            is_rated=bool(ratings),
            **on_every_page(),
        )

    for number, page in enumerate(story_map.pages, 1):
        title = "Story map" if number == 1 else f"Story map, part {number}"
        yield Page(
            page.path,
            title,
            partial(write, page),
            in_nav=number == 1,
            wide=True,
            gives_away=True,
            audience=READERS,
        )


def _endings_page(context: Context, routes: Routes) -> str:
    endings = list(_endings(context, routes))
    return context.render(
        "map/endings.md",
        endings=endings,
        loose=routes.loose_ends,
        stuck=routes.stuck,
        routes=routes,
        most=MAX_CHOICES,
        has_room=sum(len(ending.steps) for ending in endings) <= MAX_STEPS_ON_A_PAGE,
    )


def _endings(context: Context, routes: Routes) -> Iterator[EndingCard]:
    bible, pacing, scenes = context.project.bible, context.project.pacing, context.project.continuity.scenes
    curves = {curve.ending: curve for curve in pacing.curves if not curve.is_named} if pacing else {}
    sheets = pacing_pages.sheet_paths(context, pacing) if pacing else {}
    for name in sorted(routes.endings, key=lambda name: name != routes.default_route[-1]):
        shown = routes.shown_with(name)
        present = dict.fromkeys(person for part in shown for person in scenes.cast.get(part, ()))
        facts = (fact for part in shown for fact in bible.told_in(part))
        outcomes = [
            fact for fact in facts if fact.type is FactType.EVENT and fact.verified and fact.is_trusted
        ]
        yield EndingCard(
            name=name,
            closing=context.project.continuity.excerpts.closing(name),
            routes=routes.count([name]),
            words=curves[name].words,
            choices=[choice for choice in routes.choices_to(name) if choice.label or choice.condition],
            cast=list(present)[:MAX_CAST],
            outcomes=outcomes[-MAX_OUTCOMES:],
            sheet=sheets.get(curves[name]),
            steps=routes.steps_to(name) if routes.total > 1 else (),
        )
