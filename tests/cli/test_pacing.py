import pytest

import small_story
from stories import line_of, rejoining_choices
from storybible.formats.loader import read_story


def pacing(site, twee):
    return site.json("pacing", "--story", site.write("story.twee", twee))


def notes(report):
    return [(note["code"], note["passage"]) for note in report["notes"]]


def test_tags_alone_give_a_curve_its_beats_and_a_score(site):
    [route] = pacing(site, line_of(1, 3, 5, 9, 4, 2))["routes"]
    assert (route["ending"], route["tension"]) == ("P5", [1, 3, 5, 9, 4, 2])
    assert route["beats"][0] == "setup"
    assert route["beats"][3:] == ["turning_point", "consequence", "consequence"]
    assert set(route["score"]) == {"composite", "peak_tension", "tension_variance", "tension_shape"}
    assert "turning point" in site.run("pacing", "--story", "story.twee").stdout.lower()


def test_an_unrated_passage_is_a_gap_and_no_part_of_the_score(site):
    [gapped] = pacing(site, line_of(2, None, 5, 9, 3))["routes"]
    [without] = pacing(site, line_of(2, 5, 9, 3))["routes"]
    assert gapped["tension"] == [2, None, 5, 9, 3]
    assert gapped["score"] == without["score"]


def test_with_no_ratings_nothing_is_made_up(site):
    [route] = pacing(site, line_of(None, None))["routes"]
    assert (route["tension"], route["beats"], route["score"]) == ([None, None], [], None)
    assert "storybible extract" in site.run("pacing", "--story", "story.twee").stdout


def test_the_author_comes_before_the_model_whose_rating_lapses_with_the_text(site):
    story = read_story([site.write("story.twee", line_of(1, 1, None, None))])
    entries = {
        n: {"model": "m", "tension": 9, "content_hash": p.content_hash} for n, p in story.passages.items()
    }
    entries["P3"]["content_hash"] = "0" * 16
    site.write("story-bible-cache.json", small_story.cache([]) | {"passage_extractions": entries})
    site.write("canon.yml", {"version": 1, "tension": {"Start": 0}})
    [route] = site.json("pacing", "--story", "story.twee")["routes"]
    assert route["tension"] == [0, 1, 9, None]
    assert route["rated_by"] == ["canon", "tag", "model", None]


@pytest.mark.parametrize(
    ("tags", "tension", "is_reported"),
    [
        ("Tension-7", 7, False),
        ("tension:7,5", 7.5, False),
        ("tension:11", None, True),
        ("tension: 7", None, True),
        ("tension:2 tension:3", 2, True),
    ],
)
def test_a_tag_is_used_or_reported(site, tags, tension, is_reported):
    report = pacing(site, f":: Start [{tags}]\nRain.")
    assert (report["routes"][0]["tension"], bool(report["findings"])) == ([tension], is_reported)


def test_each_ending_has_a_route_and_the_author_can_name_more(site):
    routes = {"The long night": ["Door"], "Both": ["Axe", "Door"], "Lost": ["Cellar"]}
    site.write("canon.yml", {"version": 1, "routes": routes})
    report = pacing(
        site, small_story.TWEE.replace("[[Dawn]]", "[[Dawn]] [[Eaten]]\n:: Eaten\nThe door gave.")
    )
    assert {route["name"]: route["passages"] for route in report["routes"]} == {
        "Morning": ["Start", "Axe", "Morning"],
        "Eaten": ["Start", "Door", "Eaten"],
        "The long night": ["Start", "Door", "Eaten"],
    }
    assert [finding["code"] for finding in report["findings"]] == ["canon-unmatched"] * 2


@pytest.mark.parametrize(
    ("tensions", "expected"),
    [
        ((1, 3, 5, 9, 4, 2), []),
        ((1, 3, 5, 9), [("no-aftermath", "P3")]),
        ((2, 9, 5, 3, 6, 2), [("early-peak", "P1")]),
        ((2, 9, None, None, None, None, 3, 2), []),
        ((0, 3, 4, 3, 4, 9, 2), [("flat-stretch", "P1")]),
        ((0, 3, 4, None, 3, 4, 9, 2), []),
    ],
)
def test_an_editors_notes(site, tensions, expected):
    assert notes(pacing(site, line_of(*tensions))) == expected


def test_a_branch_far_shorter_than_its_sibling(site):
    twee = line_of(*[None] * 8).replace("[[P1]]", "[[P1]] [[Drown]]") + "\n:: Drown\nYou drown."
    assert notes(pacing(site, twee)) == [("short-branch", "Drown")]


def test_a_long_route_keeps_its_ends_and_its_peak_among_twenty_beats(site):
    twee = rejoining_choices(1000, lambda step: f"tension:{10 if step == 700 else step % 5}")
    [route] = pacing(site, twee)["routes"]
    beats = dict(zip(route["beat_passages"], route["beats"], strict=True))
    assert (len(route["passages"]), len(beats)) == (2002, 20)
    assert (beats["Start"], beats["Fork 700"], beats["End"]) == ("setup", "turning_point", "consequence")


def test_a_story_with_loops_and_even_with_no_way_out(site):
    twee = ":: Start [tension:1]\n[[Pier]]\n:: Pier [tension:4]\n[[Inn]]\n:: Inn [tension:8]\n[[Pier]]"
    assert [route["passages"] for route in pacing(site, twee)["routes"]] == [["Start", "Pier"]]
    [route] = pacing(site, twee + " [[Home]]\n:: Home [tension:2]\nBed.")["routes"]
    assert route["tension"] == [1, 4, 8, 2]
