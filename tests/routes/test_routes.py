from itertools import combinations, pairwise

from hypothesis import given
from hypothesis import strategies as st

from stories import rejoining_choices, story_of
from storybible.formats.loader import read_story
from storybible.routes.history import ForkChoice
from storybible.routes.queries import Routes

NAMES = ["Start", *"ABCDEF"]


@st.composite
def graphs(draw, loops):
    """Nothing links to the start, so that no link is a restart."""
    names = NAMES[: draw(st.integers(2, len(NAMES)))]
    links = {}
    for index, name in enumerate(names):
        targets = [other for other in (names[1:] if loops else names[index + 1 :]) if other != name]
        links[name] = draw(st.lists(st.sampled_from(targets), max_size=3, unique=True)) if targets else []
    return links


def simple_paths(links, path=("Start",)):
    yield path
    for target in links[path[-1]]:
        if target not in path:
            yield from simple_paths(links, (*path, target))


def beyond(links, name, avoiding=()):
    found = {name} - set(avoiding)
    for _ in links:
        found |= {target for source in found for target in links[source] if target not in avoiding}
    return found


def counted_routes(links, entry="Start"):
    """List the routes by the manual's convention, each as a test of whether it meets some passages."""
    loop = {name for name in beyond(links, entry) if entry in beyond(links, name)}
    exits = [(door, target) for door in loop for target in links[door] if target not in loop]
    for door, target in exits or [(entry, None)]:
        ways = [lambda marked: bool(marked & loop)]
        if len(loop) > 1:
            ways.append(lambda marked, door=door: door not in beyond(links, entry, marked))
        for way in ways:
            for rest in counted_routes(links, target) if target else [lambda marked: False]:
                yield lambda marked, way=way, rest=rest: way(marked) or rest(marked)


def subsets(links):
    return [set(names) for size in (1, 2, 3) for names in combinations(links, size)]


@given(graphs(loops=False))
def test_counts_match_a_list_of_the_routes(links):
    listed = [path for path in simple_paths(links) if not links[path[-1]]]
    routes = Routes(story_of(links))
    assert (routes.total, routes.has_loops) == (len(listed), False)
    assert set(routes.endings) == {path[-1] for path in listed}
    for marked in subsets(links):
        assert routes.count(marked) == sum(not marked.isdisjoint(path) for path in listed)

    def cost(path):
        return sum(len(links[name]) > 1 for name in path), len(path)

    assert cost(routes.default_route) == min(map(cost, listed))


@given(graphs(loops=True))
def test_counts_with_loops_follow_the_convention(links):
    listed = list(counted_routes(links))
    routes = Routes(story_of(links))
    assert routes.total == len(listed)
    for marked in subsets(links):
        assert routes.count(marked) == sum(meets(marked) for meets in listed)


@given(graphs(loops=True))
def test_a_passage_is_on_every_route_exactly_when_nobody_can_miss_it(links):
    routes = Routes(story_of(links))
    last = {name for name in links if all(name in beyond(links, other) for other in beyond(links, name))}
    for marked in subsets(links):
        assert (routes.count(marked) == routes.total) == last.isdisjoint(beyond(links, "Start", marked))


@given(st.one_of(graphs(loops=False), graphs(loops=True)))
def test_what_comes_before_matches_brute_force(links):
    routes = Routes(story_of(links))
    reachable = beyond(links, "Start")
    assert routes.reachable == reachable
    assert sorted(routes.order) == sorted(links)
    for name in reachable:
        ways = [path for path in simple_paths(links) if path[-1] == name]
        always = [other for other in ways[0][:-1] if all(other in way for way in ways)]
        earlier = {other for other in reachable if name in beyond(links, other)} - {name}
        steps = [step for step in pairwise(ways[0]) if all(step in pairwise(way) for way in ways)]
        assert list(routes.always_before(name)) == always
        assert set(routes.maybe_before(name)) == earlier - set(always)
        assert [(c.passage, c.target) for c in routes.choices_to(name)] == [
            s for s in steps if links[s[0]][1:]
        ]
        assert routes.only_through([name]) & reachable == reachable - beyond(links, "Start", [name])


@given(st.one_of(graphs(loops=False), graphs(loops=True)))
def test_two_passages_meet_exactly_when_a_real_route_shows_both(links):
    routes = Routes(story_of(links))
    reachable = beyond(links, "Start")
    for first, second in combinations(links, 2):
        joined = second in beyond(links, first) or first in beyond(links, second)
        route = routes.route_through(first, second)
        assert routes.can_meet(first, second) == bool(route) == (joined and {first, second} <= reachable)
        if route:
            assert route[0] == "Start"
            assert {first, second} <= set(route)
            assert all(target in links[source] for source, target in pairwise(route))
        way = routes.route_to(second, avoiding=[first])
        assert bool(way) == (second in beyond(links, "Start", [first]))


def read(site, twee, **options):
    return Routes(read_story([site.write("story.twee", twee)]), **options)


def test_a_thousand_rejoining_choices_are_counted_exactly(site):
    routes = read(site, rejoining_choices(1000))
    assert routes.total == 2**1000
    assert routes.count(["Left 3", "Right 900"]) == 3 * 2**998
    assert len(routes.always_before("End")) == 1001


def test_a_link_back_to_the_start_from_an_ending_is_a_restart():
    routes = Routes(story_of({"Start": ["A", "B"], "A": ["Start"], "B": ["Start"]}))
    assert (routes.total, routes.has_loops, routes.endings) == (2, False, ("A", "B"))
    assert not routes.can_meet("A", "B")


def test_play_again_is_a_restart_even_past_the_title_page(site):
    routes = read(
        site,
        ":: Start\n[[Quay]] [[Credits]]\n:: Credits\n[[Start]]\n:: Quay\n[[Sea]]\n:: Sea\n[[Play again->Quay]]",
    )
    assert routes.endings == ("Sea",)


def test_an_included_passage_is_met_but_is_neither_a_branch_nor_an_ending():
    routes = Routes(
        story_of({"Start": ["A", "B"], "A": ["+Song", "End"], "B": ["+Song", "End"], "Song": [], "End": []})
    )
    assert (routes.total, routes.endings, routes.count(["Song"])) == (2, ("End",), 2)
    assert routes.always_before("End") == ("Start", "Song")
    assert routes.route_through("Song", "B") == ("Start", "B", "Song", "End")
    assert not routes.can_meet("A", "B")


def test_the_links_of_an_included_passage_are_its_includers():
    routes = Routes(story_of({"Start": ["+Doors"], "Doors": ["A", "B"], "A": [], "B": []}))
    assert routes.choices_to("B") == (ForkChoice("Start", "to B", "B"),)


def test_a_conditional_inclusion_is_not_certain(site):
    routes = read(site, ':: Start\n(if: $lit)[(display: "Glow")] [[End]]\n:: Glow\nLight.\n:: End\nDone.')
    assert (routes.always_before("End"), routes.maybe_before("End")) == (("Start",), ("Glow",))


def test_a_menu_is_at_hand_everywhere_and_makes_no_branch(site):
    routes = read(site, ":: Start\n[[End]]\n:: End\nDone.\n:: StoryMenu\n[[Bag]]\n:: Bag\nRope. <<return>>")
    assert (routes.total, routes.endings, routes.count(["Bag"])) == (1, ("End",), 1)
    assert routes.can_meet("Bag", "End")


def test_a_side_page_with_a_back_link_is_no_ending(site):
    routes = read(site, ":: Start\n[[Map]] [[End]]\n:: Map\nA coast. <<back>>\n:: End\nThe End\n<<back>>")
    assert routes.endings == ("End",)
    assert routes.leads_to("Map", "End")
    assert 0 < routes.count(["Map"]) < routes.total


def test_a_side_page_that_two_branches_open_does_not_join_them(site):
    twee = ":: Start\n[[A]] [[B]]\n:: A\n[[Bag]] [[End]]\n:: B\n[[Bag]] [[End]]\n:: End\nHome.\n"
    routes = read(site, twee + ":: Bag\n[[Rope]] <<return>>\n:: Rope\nFrayed. <<return>>")
    assert (routes.total, routes.endings, routes.can_meet("A", "B")) == (2, ("End",), False)
    assert (routes.always_before("End"), routes.can_meet("Rope", "B")) == (("Start",), True)


def test_pages_with_a_back_link_are_endings_if_there_is_no_other_way_on(site):
    routes = read(
        site, ':: Start\n[[A]] [[B]]\n:: A\nWon. (link-undo: "Back")\n:: B\nLost. (link-undo: "Back")'
    )
    assert (routes.endings, routes.has_loops) == (("A", "B"), False)


def test_going_back_to_a_start_that_is_a_hub_is_a_loop_unless_nothing_else_ends(site):
    twee = ":: Start\n[[Shed]] [[Road]]\n:: Shed\nA rake. [[Go back->Start]]\n:: Road\nAway."
    assert (read(site, twee).endings, read(site, twee).has_loops) == (("Road",), True)
    assert read(site, twee + " [[Go back->Start]]").endings == ("Shed", "Road")


def test_a_jump_from_the_header_is_a_branch_but_never_the_default(site):
    twee = ":: Start\n[[A]] [[B]]\n:: A\n(set: $hurt to 1)[[B]]\n:: B\nHome.\n:: Dead\nOh.\n"
    twee += ':: H [header]\n(if: $hurt is 1)[(set: $hurt to 2)(goto: "Dead")]'
    routes = read(site, twee)
    assert set(routes.endings) == {"B", "Dead"}
    assert routes.default_route == ("Start", "B")


def test_the_default_route_follows_tags_and_then_the_authors_list(site):
    twee = ":: Start\n[[A]] [[B]] [[C]]\n:: A\nOver.\n:: B [Default]\n[[D]]\n:: C\n[[D]]\n:: D\nOver."
    assert read(site, twee).default_route == ("Start", "B", "D")
    assert read(site, twee, default=["Nowhere", "C"]).default_route == ("Start", "C", "D")


def test_declared_starts_and_links_join_the_graph():
    story = story_of({"Start": [], "Hidden": [], "Other": ["Hidden"]})
    routes = Routes(story, starts=["Other", "Nowhere"], links={"Start": ["Hidden", "Nowhere"]})
    assert (routes.total, routes.endings, routes.always_before("Hidden")) == (2, ("Hidden",), ())


def test_passages_that_were_cut_or_whose_link_is_broken_are_not_endings():
    routes = Routes(story_of({"Start": ["A", "B", "C"], "A": [], "B": ["Unwritten"], "C": []}), cut=["A"])
    assert (routes.total, routes.endings, routes.stops) == (3, ("C",), ("A", "B", "C"))


def test_a_story_that_scripts_join_up_is_incomplete(site):
    assert not read(site, ":: Start\n<<goto setup.next()>>\n:: A\nOne.\n:: B\nTwo.").is_complete
