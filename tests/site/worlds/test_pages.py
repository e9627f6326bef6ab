import json
import random
import re
import shlex

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from sites import HOSTILE, REPOSITORY
from storybible.project import load_project
from storybible.settings import Audience, read_settings
from storybible.site.build import build_site
from worlds import MILL, MILL_EXPORT, PLAYER, mutated, node, random_world

EXAMPLE = {
    "story": REPOSITORY / "example/story",
    "simulations": REPOSITORY / "example/simulations/lake-vesper.world.json",
}


def simulated(site, world, ticks, name="run"):
    site.write("world.yml", world)
    assert (
        site.run("simulate", "world.yml", "--ticks", ticks, "--out", f"simulations/{name}.json").exit_code
        == 0
    )
    return site


def test_the_example_s_world_explains_its_flips(site):
    site.build(**EXAMPLE)
    page, html = site.text("worlds/lake-vesper"), site.html("worlds/lake-vesper")
    assert "The narrative driving it was “Pike always collects”" in page
    assert "93% came from Corwin Pike and 7% from Tobin Holt" in page
    assert "21 hours earlier: Corwin Pike arrives at the Bell House." in page
    assert "Holds: it reaches 0.80, and would break at 0.90." in page
    for words in (
        "Breaking point",
        "Dormant",
        "Relevant",
        "Active",
        "Critical",
        "Total energy",
        "The decay rate",
    ):
        assert words in page
    assert html.count('class="sb-strong"') == 3
    assert html.partition('class="sb-web"')[2].partition("</figure>")[0].count("<rect") == 7
    assert 'href="../../characters/corwin-pike/"' in html
    assert "Helps to bring on Pike calls in the debt (Day 6, 05:00)" in site.text("characters/corwin-pike")
    assert "Gives way to Osric cannot see" in site.text("worlds/lake-vesper/narratives")
    assert "since it was last eased" in site.text("worlds/lake-vesper/pressures/debt-called")
    assert site.broken_links() == []


def test_a_version_1_export_still_builds(site):
    page = site.build(simulations=MILL_EXPORT).text("worlds/the-mill")
    assert "Hob arrives at Mill. He brings a cart." in page
    assert "All the energy that believers gave it came from Hob." in page


def test_a_world_that_was_never_run_says_how_to_run_it(site):
    site.write("simulations/the mill.yml", MILL.read_text())
    command = re.search("storybible (simulate .*), and commit", site.build().text("worlds"))[1]
    assert site.run(*shlex.split(command)).exit_code == 0
    assert "First to give: Eviction" in site.build().text("worlds")
    assert "not been simulated" not in site.text("worlds")


def test_a_flip_that_no_belief_caused_says_so(site):
    tensions = [
        node("tension", "flood", pressure_type="scheduled", trigger_at="Day 1 00:30"),
        node("tension", "war", pressure=1),
    ]
    simulated(site, {"name": "W", "nodes": [PLAYER, *tensions]}, 12).build()
    assert "Its schedule took it over" in site.text("worlds/w/pressures/flood")
    assert "before the run began" in site.text("worlds/w/pressures/war")


def test_a_world_of_one_person_has_a_page(site):
    simulated(site, {"name": "W", "nodes": [PLAYER]}, 1).build()
    assert "nothing in it can break" in site.text("worlds/w")
    assert site.broken_links() == []


def test_a_crowded_world_lists_all_that_its_charts_leave_out(site):
    world = random_world(random.Random(2), 120, 300, 20, 300) | {"name": "W"}
    simulated(site, world, 300).build()
    run = json.loads((site.root / "simulations/run.json").read_text())
    assert site.html("worlds/w").count('id="flip-') == len(run["flips"]) > 0
    assert site.html("worlds/w/narratives").count('id="n-') == 120
    assert "Of 120, these are the 8 that run hottest." in site.text("worlds/w")
    assert len(list((site.out / "bible/worlds/w/pressures").iterdir())) == 12
    assert site.broken_links() == []


def test_two_runs_of_one_world_both_show_and_embed(site):
    simulated(site, MILL.read_text(), 2, "a")
    simulated(site, MILL.read_text(), 24, "b")
    site.write("docs/index.md", "![chart](bible:The Mill (2))\n\n![chart](bible:The Mill: web)\n")
    site.build()
    assert "Holds" in site.text("worlds/the-mill")
    assert "Flips on" in site.text("worlds/the-mill-2")
    home = (site.out / "index.html").read_text()
    assert 'href="bible/worlds/the-mill-2/#flip-eviction-' in home
    assert 'class="sb-web"' in home
    assert site.broken_links() == []


def test_every_name_stays_text(site):
    world = MILL.read_text()
    for words in (
        "The Mill",
        "Hob",
        "The rent is owed",
        "The rent was paid",
        "There was a receipt.",
        "He brings a cart.",
    ):
        world = world.replace(words, json.dumps(HOSTILE))
    world = world.replace("eviction", json.dumps(f"../{HOSTILE}"))
    simulated(site, world, 24).build()
    pages = [
        path.parent.relative_to(site.out / "bible") for path in site.out.glob("bible/worlds/**/index.html")
    ]
    assert len(pages) == 4
    for page in pages:
        assert HOSTILE in site.text(page)
        assert not re.search(r'<script>alert|<em>a</em>|href="d"', site.html(page))
    assert site.broken_links() == []


def test_for_readers_what_happens_is_behind_a_click_and_out_of_the_search(site):
    site.build(audience="reader", **EXAMPLE)
    secrets = re.compile("cannot see|found out|calls in the debt|under the grain|upside down")
    pages = [*site.out.glob("bible/worlds/**/index.html"), *site.out.glob("bible/characters/*/index.html")]
    for page in pages:
        in_view, depth = [], 0
        for part in re.split(r"(<details|</details>)", page.read_text()):
            depth += {"<details": 1, "</details>": -1}.get(part, 0)
            in_view += [] if depth else [part]
        assert not secrets.search("".join(in_view)), page
    assert secrets.search(site.text("worlds/lake-vesper"))
    assert not secrets.search((site.out / "search/search_index.json").read_text())
    assert "The decay rate" not in site.text("worlds/lake-vesper")
    assert site.broken_links() == []


@pytest.mark.parametrize(
    ("right", "wrong", "said"),
    [
        ('"format_version": 1', '"format_version": 2', "line 3: This file is in format 2"),
        ('"source":"owed"', '"source":"gone"', "“gone” is not in this world"),
        ('{"id":"paid"', '{"id":"owed"', "“owed” is here twice"),
        ('"ticks":[0,', '"ticks":[', "one value for each"),
    ],
)
def test_a_damaged_export_is_reported_and_the_rest_builds(site, caplog, right, wrong, said):
    site.write("simulations/good.json", MILL_EXPORT.read_text())
    site.write("simulations/bad.json", MILL_EXPORT.read_text().replace(right, wrong))
    site.build(strict=False)
    assert said in caplog.text
    assert "Flips on" in site.text("worlds/the-mill")


@settings(max_examples=25, suppress_health_check=[HealthCheck.function_scoped_fixture])
@given(random=st.randoms(use_true_random=False))
def test_a_damaged_export_gives_pages_or_a_problem(site, random):
    site.write("simulations/run.json", mutated(json.loads(MILL_EXPORT.read_text()), random))
    built = build_site(load_project(read_settings(site.root)), Audience.AUTHOR)
    assert built.problems or any(page.path == "worlds" for page in built.pages)
