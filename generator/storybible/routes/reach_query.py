"""The `reach` query. Its constraints are compiled into a copy of the story, which is then analysed as usual."""

from collections.abc import Callable, Collection
from dataclasses import dataclass, replace

from storybible.play.play import Reachability
from storybible.play.walkthroughs import Walkthrough
from storybible.routes.queries import Routes
from storybible.routes.terminals import Route
from storybible.story.model import Link, LinkKind, Passage, Story
from storybible.story.script.ir import Branch, Constant, If, Jump, Node

EFFORTS = (1, 5)
"""Budget multipliers, tried in turn: a single query is worth more steps than a build."""
_GOAL = "\0goal"
"""A synthetic passage, to which the queried one jumps if the condition holds on arrival."""


@dataclass(frozen=True)
class ReachResult:
    """The result of a query.

    Attributes:
        always_after: The passages that every such reader is known to have met first.
        unchanged: The routes of the story as written, if the query had no constraints and so analysed that.
    """

    answer: Reachability
    walkthrough: Walkthrough | None = None
    always_after: Route = ()
    unchanged: Routes | None = None


def reach(
    story: Story,
    routes_of: Callable[[Story, int], Routes],
    passage: str,
    without: Collection[str] = (),
    where: Node | None = None,
) -> ReachResult:
    if passage in without:
        return ReachResult(Reachability.NO)
    passages = {name: _blocked(each) if name in without else each for name, each in story.passages.items()}
    goal = _GOAL if where else passage
    if where:
        passages[_GOAL] = Passage(_GOAL, "", "", passages[passage].file, 0, script=())
        passages[passage] = _leading_to_goal(passages[passage], where)
    for effort in EFFORTS:
        routes = routes_of(replace(story, passages=passages), effort)
        if routes.answer(goal) is not Reachability.UNKNOWN or routes.play.states:
            break
    goal = routes.way_into(goal)
    way, before = routes.play.walkthrough((goal, 0)), routes.always_before(goal)
    if way:
        way = replace(way, steps=tuple(step for step in way.steps if step.passage != _GOAL))
        # The route graph has no edges through menus, so its dominators may be bypassed by the walkthrough.
        met = {name for screen in way.passages for name in routes.shown_with(screen)}
        before = tuple(name for name in before if name in met)
    always_after = tuple(name for name in before if name != passage)
    return ReachResult(routes.answer(goal), way, always_after, None if without or where else routes)


def _blocked(passage: Passage) -> Passage:
    return replace(passage, links=(), script=[Jump(Constant(""), halts=True)], returns=False)


def _leading_to_goal(passage: Passage, where: Node) -> Passage:
    test = If([Branch(where, [Jump(Constant(_GOAL), halts=True)])])
    link = Link(_GOAL, LinkKind.JUMP, "", passage.line, where.text)
    return replace(passage, links=(link, *passage.links), script=[test, *(passage.script or ())])
