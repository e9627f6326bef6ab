"""Random stories in each format, compared with a reference player that tries every state."""

import pytest

from random_stories import FORMATS, condition, every_page, every_route, passes, random_story, visit, written
from storybible.bible.canon import Canon
from storybible.formats.loader import read_condition, read_story
from storybible.routes.queries import Routes
from storybible.routes.reach_query import reach

SEEDS = range(40)

pytestmark = pytest.mark.parametrize("format", FORMATS)


def stories(site, format, **options):
    for seed in SEEDS:
        model = random_story(f"{format} {seed}", **options)
        story = read_story([site.write(*written(model, format))])
        yield model, story, Routes(story)


def spots(model, story):
    for name, scene in model.items():
        passage = story.passages[name]
        yield from (
            (w, passage.spot_at(passage.prose.index(w))) for chain in scene.chains for _, w, _ in chain
        )


def follow(model, walkthrough):
    """Return the variables on arriving at the last step, and the links there."""
    arriving = after = None
    for name, choice in walkthrough.steps:
        arriving, (after, _, targets) = after, visit(model, name, after)
        assert choice is None or choice.removeprefix("Try ") in targets
    return arriving, targets


def test_every_passage_and_word_gets_the_right_answer(site, format):
    answers = set()
    for model, story, routes in stories(site, format):
        met = {each for name, _, words, _ in every_page(model) for each in (name, *words)}
        found = {name: routes.answer(name) for name in model}
        found |= {word: routes.play.answer(spot) for word, spot in spots(model, story)}
        assert found == {each: "yes" if each in met else "no" for each in found}
        answers.update(found.values())
        for name in met & model.keys():
            way = routes.play.walkthrough((name, 0))
            assert way.passages[-1] == name
            follow(model, way)
    assert answers == {"yes", "no"}


def test_what_every_reader_has_met(site, format):
    for model, _, routes in stories(site, format):
        reached = {name for name, *_ in every_page(model)}
        avoiding = {name: {page[0] for page in every_page(model, [name])} for name in reached}
        for name in reached:
            assert set(routes.always_before(name)) == {o for o in reached - {name} if name not in avoiding[o]}


def test_routes_and_shares_are_those_that_can_be_played(site, format):
    for model, story, routes in stories(site, format, loops=False):
        listed = every_route(model)
        assert routes.total == len(listed)
        for each, spot in (*((name, (name, 0)) for name in model), *spots(model, story)):
            assert routes.texts.count([spot]) == sum(each in route for route in listed)
        assert routes.default_route in [tuple(filter(model.__contains__, route)) for route in listed]


def test_every_dead_end_is_found_with_a_way_to_it(site, format):
    total = 0
    for model, _, routes in stories(site, format):
        linking = {
            name for name in model if any(target for chain in model[name].chains for *_, target in chain)
        }
        stops = {name for name, _, _, targets in every_page(model) if not targets} & linking
        assert routes.terminals._dead_ends.keys() == stops
        assert not any(follow(model, way)[1] for way in routes.terminals._dead_ends.values())
        total += len(stops)
    assert total


def test_reaching_on_terms(site, format):
    test = ("and", ("flag", "lamp"), ("<", "gold", 3))
    answers = set()
    for model, story, _ in stories(site, format):
        pages = [page for page in every_page(model, ["Room1"]) if page[0] == "Room2"]
        is_possible = any(passes(test, dict(before)) for _, before, _, _ in pages)
        where = read_condition(story, condition(test, format))
        found = reach(story, Canon().routes_of, "Room2", ["Room1"], where)
        assert found.answer == ("yes" if is_possible else "no")
        if is_possible:
            assert "Room1" not in found.walkthrough.passages
            assert passes(test, dict(follow(model, found.walkthrough)[0]))
        answers.add(found.answer)
    assert answers == {"yes", "no"}
