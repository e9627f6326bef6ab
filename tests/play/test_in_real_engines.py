"""Our walkthroughs, played in the four Twine engines in Chromium."""

import pytest

from engines import Engine
from random_stories import TWINE_FORMATS, random_story, twee
from sites import EXAMPLE
from storybible.formats.loader import read_story
from storybible.routes.queries import Routes
from storybible.story.model import Role

# In each, a reader can reach “Goal” and cannot reach “Never”.
STORIES = {
    "sugarcube: an inventory, a widget and a setter link": """
:: StoryInit
<<set $bag to [], $hero to {coins: 2}>>
:: Widgets [widget]
<<widget "take">><<run $bag.pushUnique($args[0])>><</widget>>
:: Start
[[Shop]] [[Beg->Start][$hero.coins += 1]]
<<if $bag.includes("lamp") and $hero.coins is 0>>[[Goal]]<<elseif $bag.includes("oil")>>[[Never]]<</if>>
:: Shop
<<if $hero.coins gte 4>><<link "Buy the lamp" "Start">><<take "lamp">><<set $hero.coins -= 4>><</link>><</if>>
[[Leave->Start]]""",
    "sugarcube: a loop, a switch and a set inside a click": """
:: Start
<<set $doors to ["Red", "Blue"], $word to "">>
<<for _door range $doors>><<capture _door>><<link _door "Hall">><<set $door to _door>><</link>><</capture>> <</for>>
:: Hall
<<linkreplace "Listen">><<set $word to $door + "bird">>A song.<</linkreplace>> [[Gate]]
:: Gate
<<switch $word>><<case "Bluebird">>[[Goal]]<<case "Greenbird">>[[Never]]<<default>>[[Hall]]<</switch>>""",
    "sugarcube: visits, an include and a footer's jump": """
:: PassageFooter
<<if visited("Well") gte 3 and passage() is "Well">><<goto "Goal">><</if>>
:: Start
<<include "Signs">>
:: Signs
[[Well]] <<if hasVisited("Well") and not hasVisited("Start")>>[[Never]]<</if>>
:: Well
Water. [[Back->Start]]""",
    "harlowe: arrays, maps and clicks on hooks": """
:: Setup [startup]
(set: $bag to (a:), $hero to (dm: "wit", 1))
:: Start
(if: not ($bag contains "key"))[A key glints.]<key|(click: ?key)[(set: $bag to it + (a: "key"))]
(link: "Think")[(set: $hero's wit to it + 1)(goto: "Door")]
:: Door
(if: $bag contains "key" and $hero's wit is 2)[[[Goal]]](else-if: $bag's length > 1)[[[Never]]](else:)[[[Start]]]""",
    "sugarcube: a text box, and labels that are not plain words": """
:: Start
<<textbox "$name" "Ann" "Hall">>
:: Hall
[[>>>|Stair]]
:: Stair
[["Go up"|Goal]]""",
    "sugarcube: a map, a set and a cycling link": """
:: Start
<<set $purse to new Map(), $seen to new Set()>><<run $purse.set("coin", 1); $seen.add("fox")>>
<<cycle "$coat">><<option "red">><<option "green">><<option "grey">><</cycle>> [[Gate]]
:: Gate
<<if $coat is "grey" and $purse.get("coin") is 1>>[[Goal]]<<elseif $seen.has("owl")>>[[Never]]<</if>> [[Start]]""",
    "harlowe: commands that stand just before a link": """
:: Start
(set: $bag to (a: "pen", "ink"))(cycling-link: bind $coat, "red", "grey")
[[Gate]]
:: Gate
|way)[(if: $coat is "grey" and $bag contains all of (a: "pen", "ink"))[[[Goal]]]](show: ?way) [[Start]]
(if: $coat is "blue")[[[Never]]]""",
    "chapbook: a cycling link": """
:: Start
{cycling link for: 'coat', choices: ['red', 'grey']} [[Gate]]
:: Gate
[[Start]]
[if coat === 'grey']
[[Goal]]
[if coat === 'blue']
[[Never]]""",
    "harlowe: history, visits and a loop": """
:: Start
(for: each _room, "Attic", "Cellar")[(link-goto: _room) ]
(if: (history:) contains "Attic" and (history:) contains "Cellar")[(display: "Stair")]
:: Stair
[[Goal]] (if: visits < 3)[[[Never]]]
:: Attic
Dust. [[Down->Start]]
:: Cellar
Damp. [[Up->Start]]""",
    "chapbook: conditional variables, the trail and an embedded passage": """
:: Start
bells (trail.length === 1): 0
--
[[Tower]]
[if bells >= 2]
{embed passage: 'Gate'}
:: Tower
bells: bells + 1
--
A bell. [[Down->Start]]
:: Gate
{link to: 'Goal', label: 'Go through'}
[if bells === 0]
[[Never]]""",
    "snowman: a switch that falls through, each kind of loop and a finally": """
:: Start
<% s.sum = 0; s.word = "";
for (var i = 0; i < 3; i++) { if (i === 1) { continue; } s.sum += i; }
while (s.sum < 4) { s.sum++; }
do { s.sum += 10; } while (s.sum < 0);
for (const step of [100, 200]) { s.sum += step; }
switch (s.sum) { case 314: s.word += "a"; case 0: s.word += "b"; break; default: s.word += "c"; }
try { s.word += "d"; } finally { s.word += "e"; } %>[[Gate]]
:: Gate
<% if (s.word === "abde") { %>[[Goal]]<% } else { %>[[Never]]<% } %>""",
    "sugarcube: a tick box and radio buttons": """
:: Start
<<checkbox "$lamp" "dark" "lit" checked>> <<radiobutton "$coat" "red" checked>> <<radiobutton "$coat" "grey">>
[[Gate]]
:: Gate
<<if $lamp is "lit" and $coat is "red">>[[Goal]]<<elseif $coat is "blue" or $lamp is "dim">>[[Never]]<</if>>
[[Start]]""",
    "harlowe: events that wait for a condition": """
:: Start
(set: $bells to 1)(event: when $bells is 1)[[[Goal]]] (event: when $bells is 2)[[[Never]]]""",
    "snowman: a list and a rendered passage": """
:: Start
<% s.seen = s.seen || []; %>[[Pier]]
<% if (s.seen.length > 1) { %><%= story.render("Boat") %><% } %>
:: Pier
<% s.seen.push("gull"); %>Gulls. [[Back->Start]]
:: Boat
[[Goal]] <% if (s.seen.includes("whale")) { %>[[Never]]<% } %>""",
}


@pytest.fixture
def engine_for(browser, engines):
    opened = []

    def engine_for(path):
        story = read_story([path])
        opened.append(Engine(browser, engines, [path], story))
        return opened[-1], story, Routes(story)

    yield engine_for
    for engine in opened:
        engine.close()


def agree(engine, story, routes, plays=2):
    told = [name for name, passage in story.passages.items() if passage.role is Role.STORY]
    for name in told:
        if way := routes.play.walkthrough((name, 0)):
            assert name in (engine.follow(way.steps) or ()), way
    for way in routes.terminals._dead_ends.values():
        assert engine.follow(way.steps)
        assert engine.labels() in ([], ["Restart"])
    for seed in range(1, plays + 1):
        met, _ = engine.wander(25, seed * 1_000_003)
        assert met
        assert "no" not in map(routes.answer, met)


@pytest.mark.parametrize("name", STORIES)
def test_what_real_stories_use(site, engine_for, name):
    header = f':: StoryData\n{{"format": "{name.partition(":")[0]}"}}'
    text = header + STORIES[name] + "\n:: Goal\nThe End\n:: Never\nNobody comes."
    engine, story, routes = engine_for(site.write("story.twee", text))
    assert (routes.answer("Goal"), routes.answer("Never")) == ("yes", "no")
    agree(engine, story, routes)


@pytest.mark.parametrize("format", TWINE_FORMATS)
@pytest.mark.parametrize("seed", range(2))
def test_a_random_story(site, engine_for, format, seed):
    agree(*engine_for(site.write("story.twee", twee(random_story(f"{format} {seed}"), format))))


def test_the_example_with_its_locked_door_and_its_soft_lock(engine_for):
    engine, story, routes = engine_for(EXAMPLE["story"])
    assert (routes.answer("The Counting Room"), list(routes.terminals._dead_ends)) == (
        "no",
        ["The Narrows Give"],
    )
    agree(engine, story, routes)


@pytest.mark.parametrize("name", ["cellar-crawl", "cloak-of-darkness"])
def test_other_peoples_stories(corpus, engine_for, name):
    engine, story, routes = engine_for(corpus / "stories" / name)
    assert {routes.answer(ending) for ending in routes.endings} == {"yes"}
    agree(engine, story, routes)
