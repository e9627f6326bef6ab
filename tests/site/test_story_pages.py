"""The map, the endings, the story's variables and its pacing, through real builds."""

import html
import re
import sys
from itertools import combinations

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import small_story
from random_stories import random_story, twee
from sites import EXAMPLE, HOSTILE
from stories import rejoining_choices
from storybible.files.git import git
from storybible.site.map.layout import lay_out

LARGEST_PAGE = 300_000
FERRY = """\
:: Start [tension:2]
(set: $paid to true)Then Odo Marsh waited at Gull Quay, and said that he would row to Far Holm.
[[Board->Crossing]] [[Walk round->Lane]]
:: Crossing [tension:9 default]
The ferry tipped, and Odo Marsh said nothing. (if: $paid)[[[Swim->Shore]]] (if: $tired)[[[Let go->Deep]]]
:: Lane
The lane was long. [[Shore]]
:: Shore [tension:3]
Dry land at last. Then Odo Marsh wrung out his hat and went looking for the nearest fire.
[[Play again->Start]]
:: Deep [tension:10 spoiler]
The water closed over the lantern.
:: Cut scene
Nobody comes here.
"""


def built(site, twee=FERRY, **options):
    site.write("story.twee", twee)
    return site.build(story="story.twee", **options)


def boxes(site, page="map"):
    """Each box on a map, by its passage, with its classes."""
    found = re.findall(
        r'<a xlink:href="[^"]*" id="p-[^"]*"(?: class="([^"]*)")?><title>([^<,]*)', site.html(page)
    )
    return {html.unescape(name): set(classes.split()) for classes, name in found}


def test_a_story_with_only_tension_tags_gets_every_page(site):
    built(site)
    assert boxes(site) == {
        "Start": {"sb-start", "sb-default", "sb-t2"},
        "Crossing": {"sb-default", "sb-t9"},
        "Lane": set(),
        "Shore": {"sb-ending", "sb-default", "sb-t3"},
        "Deep": {"sb-ending", "sb-t10"},
    }
    assert "3 routes to 2 endings" in site.text("map")
    assert "Cut scene" in site.text("map").partition("Off the routes")[2]

    shore, deep = site.text("endings").split("Deep On 1 of 3 routes")
    assert "Shore default On 2 of 3 routes" in shore
    assert "went looking for the nearest fire." in shore
    assert "Play again" not in shore
    assert "Board → Let go (if $tired)" in deep

    assert "$paid true Start Crossing Swim → Shore in Crossing, if $paid" in site.text("state")
    assert "$tired 0 never set Crossing" in site.text("state")

    pacing = site.text("pacing")
    assert "4 passages by the author’s tags. Unrated, and shown as gaps: 1." in pacing
    assert "“Deep” stops at the height of the tension" in pacing
    assert "Deep Crossing" in pacing, "the table says where the routes part"

    sheet = site.text("pacing/shore")
    assert "The reader chooses “Board”." in sheet
    assert "First hears of Odo Marsh." in sheet
    assert "Scored only on the parts below" in sheet
    assert "in 3 of the 3 passages on the default route" in site.text("characters/odo-marsh")
    assert site.broken_links() == []


def test_a_beat_is_placed_where_it_happens_and_tells_what_the_bible_knows(site):
    twee = small_story.TWEE.replace(":: Start", ":: Start [tension:2]").replace(
        ":: Axe", ":: Axe [tension:8]"
    )
    twee = twee.replace("kept the orchard.", "kept the orchard in Trewin, and dreamed of Ys, always of Ys.")
    names = {"Trewin": {"kind": "place"}, "Ys": {"kind": "place"}}
    small_story.write(site, twee=twee, canon={"version": 1, "names": names}).build(story="story")
    sheet = site.text("pacing/morning")
    assert "Start · Trewin" in sheet
    assert "What changes Piran kills the wolf." in sheet
    assert "Wenna is a beekeeper." in sheet
    assert "Unrated, and left out of the score: Morning." in sheet
    assert "Wenna opens the gate." in site.text("endings")


def test_with_no_ratings_the_pacing_page_says_how_to_get_them(site):
    built(site, small_story.TWEE)
    assert "storybible extract" in site.text("pacing")
    assert "Colour by tension" not in site.text("map")
    assert not list((site.out / "bible/pacing").glob("*/index.html"))


def test_readers_get_no_spoiler_no_apparatus_and_endings_only_behind_a_click(site):
    built(site, audience="reader")
    assert not (site.out / "bible/state").exists()
    sheets = [f"pacing/{page.name}" for page in site.out.glob("bible/pacing/route-*")]
    assert sheets
    for page in ("map", "endings", "pacing", *sheets):
        assert not re.search(r"Deep|lantern|paid|tired|tags|editor", site.text(page))
    for page in ("map", "endings", "pacing"):
        assert "Shore" in site.html(page)
        assert "Shore" not in re.sub(r"<details.*</details>", "", site.html(page), flags=re.S)
    assert site.broken_links() == []


def test_story_text_stays_text(site):
    name = HOSTILE.replace("|", "")
    header = re.sub(r"([\\\[\]{}])", r"\\\1", name)
    twee = f":: Start [tension:1]\n[[Safe]]\n:: Safe [tension:2]\nHome.\n:: {header} [tension:9]\n"
    twee += f'<<if $a is "</title></svg><script>">>[[Safe]]<</if>>"""{HOSTILE}"""\n:: Last [tension:9]\n"""{HOSTILE}"""'
    canon = {"version": 1, "links": {"Start": [name], name: ["Last"]}, "routes": {HOSTILE: [name]}}
    site.write("canon.yml", canon)
    built(site, twee)
    for page in ("map", "endings", "state", "pacing", "pacing/last"):
        assert "<script" not in site.html(page)
        assert "<em>a</em>" not in site.html(page)
        assert "<script>alert(1)</script> *a* _b_ [c](d) {{ 7*7 }}" in site.text(page)


def test_the_example_shows_what_its_conditions_do(site):
    told = {"fact": "Maren laid the iron on the reeve's table.", "quote": "Maren laid the iron on the table"}
    site.write("canon.yml", {"add": [told | {"about": "Maren", "type": "event"}]})
    site.build(**EXAMPLE | {"canon": "canon.yml"})
    assert "Maren laid the iron on the reeve's table. told on 36 of 90 routes" in site.text(
        "characters/maren-holt"
    )
    assert "if $hasKey never shown" in site.text("state")
    assert "if $hasKey out of reach" in site.text("passages/the-weigh-house")
    assert "no reader can reach it" in site.text("passages/the-counting-room")
    assert "On 12 of them the reader is stopped short" in site.text("map")
    for page in ("endings", "review"):
        assert "The Landing: choose “Take Tobin aside”" in site.text(page)


def test_a_variable_is_shown_with_the_values_that_are_known(site):
    twee = ':: Start\n<<set $me to {job: "smith", age: setup.age()}, $luck to setup.roll()>>$luck'
    twee += "<<if $me.job and $me.age>><</if>>"
    assert "$luck not known Start Start $me job “smith” Start" in built(site, twee).text("state")


def test_readers_are_not_told_where_they_can_be_stuck(site):
    site.build(**EXAMPLE | {"audience": "reader"}, strict=False)
    assert not any("$has" in page.read_text(encoding="utf-8") for page in site.out.rglob("*.html"))
    assert "stuck" not in site.text("endings")


def test_a_story_that_only_goes_round(site):
    built(
        site,
        ":: Start [tension:1]\n[[Pier]]\n:: Pier [tension:4]\n[[Inn]]\n:: Inn [tension:8]\n[[Pier]] [[Inn]]",
    )
    assert set(boxes(site)) == {"Start", "Pier", "Inn"}
    assert "The story has loops" in site.text("map")
    assert "no ending yet" in site.text("endings")
    assert "as far as Pier" in site.text("pacing/pier")


def test_a_long_story_is_mapped_in_parts_that_lead_to_one_another(site, monkeypatch):
    monkeypatch.setattr("storybible.site.map.drawing.PASSAGES_PER_PAGE", 30)
    built(site, rejoining_choices(12, lambda step: f"tension:{step % 11}"))
    first, second = boxes(site), boxes(site, "map/2")
    assert (len(first) + len(second), first.keys() & second.keys()) == (38, set())
    assert 'href="2/#p-' in site.html("map")
    assert "the 20 most telling of its 26 passages" in site.text("pacing/end")
    assert site.broken_links() == []


def test_the_novels_endings_are_each_named_and_numbered_on_one_page(site, corpus):
    folder = corpus / "nanowrimo/story"
    report = site.json("inspect", "--story", folder)
    site.write(
        "canon.yml", {"version": 1, "tension": {p["name"]: p["words"] % 11 for p in report["passages"]}}
    )
    site.build(story=folder, cache=corpus / "nanowrimo/caches/I.json")
    drawn = " ".join(re.findall(r'dy="-1[03]"[^>]*>([\d ]+)<', site.html("pacing"))).split()
    assert sorted(map(int, drawn)) == list(range(1, 36))
    assert all(f". {ending}" in site.text("pacing") for ending in report["endings"])
    assert max(page.stat().st_size for page in site.out.rglob("*.html")) < LARGEST_PAGE


@settings(max_examples=30)
@given(st.lists(st.text(min_size=1, max_size=40), min_size=2, max_size=12, unique=True), st.data())
@pytest.mark.parametrize("wide", [0, 150])
def test_boxes_never_overlap_and_every_arrow_is_drawn(wide, names, data):
    pairs = st.tuples(st.sampled_from(names), st.sampled_from(names)).filter(lambda pair: pair[0] != pair[1])
    arrows = data.draw(st.lists(pairs, unique=True, max_size=20))
    layout = lay_out(names, arrows, arrows[:2], wide)
    assert set(layout.paths) == set(arrows)
    for a, b in combinations(layout.boxes.values(), 2):
        assert 2 * abs(a.x - b.x) >= a.width + b.width or 2 * abs(a.y - b.y) >= a.height + b.height


def test_a_long_name_is_whole_on_the_map(site):
    name = "The very long night in which nobody at all slept in the old house by the river"
    built(site, f":: Start\n[[{name}]]\n\n:: {name}\nDawn.")
    assert name in " ".join(re.findall(r"<text[^>]*>([^<]*)", site.html("map")))


def test_the_overview_names_its_commit(site):
    small_story.write(site)
    when = {"GIT_COMMITTER_DATE": "2031-03-04T10:00:00+00:00"}
    git(site.root, "init", "-q")
    git(
        site.root,
        "-c",
        "user.name=A",
        "-c",
        "user.email=a@example.org",
        "commit",
        "--allow-empty",
        "-m",
        "Begin",
        env=when,
    )
    commit = git(site.root, "rev-parse", "--short=7", "HEAD").decode().strip()
    assert f"Built from commit {commit}, of 4 March 2031." in site.build().text()


@pytest.mark.parametrize("seed", range(3))
def test_a_map_is_drawn_without_graphviz(site, monkeypatch, seed):
    story = twee(random_story(seed, size=30), "harlowe")
    usual = boxes(built(site, story))
    monkeypatch.setitem(sys.modules, "pygraphviz", None)
    drawing = built(site, story).html("map")
    assert boxes(site) == usual != {}
    for svg in re.findall(r'<svg role="group".*?</svg>', drawing, re.S):
        width, height = map(int, re.search(r'viewBox="0 0 (\d+) (\d+)"', svg).groups())
        found = re.findall(r'<rect x="(-?\d+)" y="(-?\d+)" width="(\d+)" height="(\d+)"', svg)
        drawn = [(x, y, x + w, y + h) for x, y, w, h in (map(int, each) for each in found)]
        assert drawn
        assert all(box[0] >= 0 and box[1] >= 0 and box[2] <= width and box[3] <= height for box in drawn)
        assert not any(
            a[0] < b[2] and b[0] < a[2] and a[1] < b[3] and b[1] < a[3] for a, b in combinations(drawn, 2)
        )


def test_a_long_routes_chart_keeps_its_peak_its_low_and_every_beat(site):
    tensions = [5] * 400
    tensions[123], tensions[321] = 10, 0
    passages = (f":: P{n} [tension:{tension}]\nOn we go. [[P{n + 1}]]" for n, tension in enumerate(tensions))
    sheet = built(
        site, "\n".join([":: Start [tension:5]\n[[P0]]", *passages, ":: P400 [tension:5]\nThe End"])
    ).html("pacing/p400")
    chart = sheet[sheet.index("<figure") : sheet.index("</figure>")]
    assert all(words in chart for words in ("P123", "P321", "The highs and lows"))
    assert len(set(re.findall(r"#beat-\d+", chart))) == sheet.count('id="beat-') == 20
