"""ink stories, played by us and by inkjs."""

import json
import re

import pytest

from flows import first_difference, in_inkjs
from random_weaves import random_weave
from storybible.formats.loader import read_story
from storybible.play.transcripts import transcript
from storybible.play.walkthroughs import Walkthrough, WalkthroughStep
from storybible.routes.queries import Routes
from storybible.story.model import Role
from storybible.structure.findings import structure_findings

TRIES_WITH_LUCK = 300

STORIES = {
    "a divert that is kept in a variable": """
VAR next = -> cellar
-> hall(-> attic)
=== hall(-> above)
+ [Up] -> above
+ [On] -> next
=== attic
~ next = -> roof
+ [Down] -> hall(-> roof)
=== cellar
* [Back] -> hall(-> attic)
* -> END
=== roof
-> END""",
    "a tunnel that returns elsewhere, and one that never does": """
-> fight -> rest -> END
=== fight
* [Win] ->->
* [Flee] ->-> road
* [Fall] -> grave
=== rest
* [Sleep] ->->
=== road
* [Run] -> END
=== grave
-> END""",
    "a thread that calls itself for each item of a list": """
LIST bag = (apple), (bread), (cheese)
- (top)
<- offer(bag)
+ {not bag} [Starve] -> END
=== offer(left)
{not left: -> DONE}
~ temp food = LIST_MIN(left)
<- offer(left - food)
+ [Eat {food}]
  ~ bag -= food
  -> top""",
    "choices that wait while the flow goes on to another knot": """
VAR armed = false
-> gate
=== gate
{armed:
  * [Attack] -> END
}
-> common
=== common
* [Arm]
  ~ armed = true
  -> gate
+ [Leave] -> END""",
    "a switch, constants, and both kinds of division": """
CONST HALF = 2
VAR whole = 7
VAR exact = 6.5
{whole / HALF:
- 3: -> three
- else: -> END
}
=== three
* {exact / HALF == 3.25} [Exact] -> END
* {exact / HALF == 3} [Rounded] -> END
* {"lantern" ? "tern"} [{whole mod 4} left] -> END""",
}


def check_against_inkjs(engines, file, plays=30, turns=25):
    """Return what we make of a story, once inkjs has borne it out."""
    story = read_story([file])
    routes = Routes(story)
    ways = {
        name: routes.play.walkthrough((name, 0)) for name, p in story.passages.items() if p.role is Role.STORY
    }
    ways = [
        *((name, way) for name, way in ways.items() if way),
        *((None, way) for way in routes.stuck.values()),
    ]
    jobs = [
        {
            "choices": [c for _, c in way.steps if c is not None],
            "tries": TRIES_WITH_LUCK if way.needs_luck else 2,
        }
        | {"goal": name}
        for name, way in ways
    ]
    result = in_inkjs(engines, file, routes=jobs, seeds=list(range(1, plays + 1)), turns=turns)
    assert "errors" not in result, result
    for job, account in zip(jobs, result["routes"], strict=True):
        assert account["has_arrived"], job
    met = {name for play in result["plays"] for name in play["visited"]}
    assert [name for name in met & story.passages.keys() if routes.answer(name) == "no"] == []
    return story, routes, result["plays"]


@pytest.mark.parametrize("name", STORIES)
def test_we_offer_what_inkjs_offers(site, engines, name):
    story, routes, plays = check_against_inkjs(engines, site.write("story.ink", STORIES[name]))
    assert {first_difference(story, play) for play in plays} == {None}
    assert {routes.answer(passage) for passage in story.passages} == {"yes"}
    assert story.findings == ()


@pytest.mark.parametrize("seed", range(6))
def test_random_weaves(site, engines, seed):
    story, routes, plays = check_against_inkjs(engines, site.write("story.ink", random_weave(seed)))
    assert {first_difference(story, play) for play in plays} == {None}
    shown = set(re.findall(r"Word\d+x", " ".join(play["text"] for play in plays)))
    places = ((p, found) for p in story.passages.values() for found in re.finditer(r"Word\d+x", p.prose))
    answers = {found[0]: routes.play.answer(passage.spot_at(found.start())) for passage, found in places}
    assert shown
    assert [word for word in shown if answers[word] == "no"] == []


@pytest.mark.parametrize(
    ("name", "plays", "turns"), [("the-intercept", 300, 200), ("ld41-emoji", 100, 200), ("roguelike", 2, 10)]
)
def test_real_stories(corpus, engines, name, plays, turns):
    expected = json.loads((corpus / "ink" / name / "expected.json").read_text(encoding="utf-8"))
    story, routes, played = check_against_inkjs(
        engines, corpus / "ink" / name / expected["main"], plays, turns
    )
    assert [
        each
        for each, count in expected["plays"]["plays_visiting"].items()
        if count and routes.answer(each) == "no"
    ] == []
    if name == "the-intercept":
        assert {first_difference(story, play) for play in played[:30]} == {None}
        [stuck] = [finding for finding in structure_findings(story, routes) if finding.kind.code == "stuck"]
        assert (stuck.passage, "putmein" in stuck.message) == ("claim_hooper_took_component.harrumphs", True)
        assert sum(choice is not None for _, choice in stuck.walkthrough) > 10


PRINTING = """
VAR coins = 2
LIST bag = (rope), (lamp)
- (top) You hold {coins} {plural("coin")}, and {bag}.
{&Rain|Sun} falls on the ro <>
<>ad. -> aside ->
+ {coins} [Pay {plural("toll")}] You pay.
  ~ spend()
  -> top
* Leave[.], you say. -> yard
=== aside
{!Once.} ->->
=== yard
{coins: Rich.|Poor.} -> END
=== function plural(word)
{word}{coins != 1:s}
=== function spend
~ coins--
Clink.
"""


def check_transcripts(engines, file):
    """Compare the words on the way to each passage. inkjs runs on to the next choice, so may print more."""
    story = read_story([file])
    routes = Routes(story)
    told = [name for name, passage in story.passages.items() if passage.role is Role.STORY]
    ways = [way for name in told if (way := routes.play.walkthrough((name, 0))) and not way.needs_luck]
    jobs = [
        {"choices": [c for _, c in way.steps if c is not None], "tries": 2, "goal": way.steps[-1].passage}
        for way in ways
    ]
    for way, account in zip(ways, in_inkjs(engines, file, routes=jobs)["routes"], strict=True):
        ours, theirs = transcript(story, way, {}).split(), re.sub("<[^<>]+>", "", account["text"]).split()
        assert ours == theirs[: len(ours) if way.steps[-1].passage not in routes.endings else None]
    return len(ways)


def test_a_transcript_is_what_inkjs_prints(site, engines):
    file = site.write("story.ink", PRINTING)
    assert check_transcripts(engines, file) == 3
    steps = [
        ("The beginning", "Pay …"),
        ("The beginning", "Pay …"),
        ("The beginning", "Leave."),
        ("yard", None),
    ]
    way = Walkthrough(tuple(WalkthroughStep(*step) for step in steps), needs_luck=False)
    assert " ".join(transcript(read_story([file]), way, {}).split()).endswith(
        "You pay. Clink. You hold 0 coins, and rope, lamp. Rain falls on the ro ad. Leave, you say. Poor."
    )


@pytest.mark.parametrize("seed", range(6))
def test_transcripts_of_random_weaves(site, engines, seed):
    assert check_transcripts(engines, site.write("story.ink", random_weave(seed)))


def test_transcripts_of_a_real_story(corpus, engines):
    assert check_transcripts(engines, next((corpus / "ink/the-intercept").rglob("*.ink"))) > 50
