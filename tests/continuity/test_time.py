import pytest

from comparisons import CACHE, findings, quotes
from sites import HOSTILE

BACKWARDS = "time-runs-backwards"


def line(site, *passages):
    """Write passages that lead one to the next, each given as its tags and its text."""
    parts = (
        f":: P{n} [{tags}]\n{text}" + f"\n[[P{n + 1}]]" * (n + 1 < len(passages))
        for n, (tags, text) in enumerate(passages)
    )
    site.write("story/a.twee", ':: StoryData\n{"start": "P0"}\n\n' + "\n\n".join(parts))


@pytest.mark.parametrize(
    ("later", "earlier"),
    [
        ("day:3", "day:2"),
        ("Day-3", "day2"),
        ("day:3 time:20:00", "day:3 time:9am"),
        ("date:1850-03-04", "year:1849"),
    ],
)
def test_time_that_runs_backwards_is_reported_across_undated_passages(site, later, earlier):
    line(site, (later, "Rain."), ("", "Mud."), (earlier, "Sun."))
    [finding] = findings(site, BACKWARDS)
    assert (finding["route"], quotes(finding), finding["severity"]) == (
        ["P0", "P1", "P2"],
        ["Rain.", "Sun."],
        "major",
    )


@pytest.mark.parametrize(
    "tags",
    [
        ("day:2", "day:10"),
        ("day:3", "day:1 Flashback", "day:3"),
        ("day:3 time:20:00", "day:3"),
        ("time:23:00", "time:01:00"),
        ("year:1850", "day:2"),
        ("day:3", "daytime date-night"),
        ("date:2024-05-02 when:none", "date:2024-05-01"),
    ],
)
def test_what_is_in_order_or_cannot_be_ordered_is_left_alone(site, tags):
    line(site, *((tag, "Rain.") for tag in tags))
    assert findings(site, BACKWARDS, "unread-date") == []


def test_dates_on_two_branches_are_not_compared(site):
    site.write("story/a.twee", ":: Start [day:1]\n[[A]] [[B]]\n:: A [day:9]\nRain.\n:: B [day:2]\nSun.")
    assert findings(site, BACKWARDS) == []


def test_front_matter_gives_dates_and_the_canon_file_overrules_it(site):
    site.write("story/1.md", "---\nDate: 4 March 1850\n---\nRain.")
    site.write("story/2.md", "---\ndate: 1849-01-01\n---\nSun.")
    [finding] = findings(site, BACKWARDS)
    assert (finding["subjects"], finding["passage"]) == (["1"], "2")
    assert "when: none" in finding["message"]
    for canon in ({"dates": {"2": "1851"}}, {"flashbacks": ["2"]}):
        site.write("canon.yml", canon)
        assert findings(site, BACKWARDS, "canon-unmatched") == []
    site.write("canon.yml", "dates:\n  2: 31/2/1851\n  3: Day 1\n")
    found = findings(site, "unread-date", "canon-unmatched")
    assert [(f["code"], f["subjects"], f["line"]) for f in found] == [
        ("unread-date", ["31/2/1851"], 2),
        ("canon-unmatched", ["3"], 3),
    ]


def test_a_first_line_and_a_fact_give_dates(site):
    told = "In 1849 the mill burned."
    line(site, ("", "4 March 1850\nRain."), ("", told))
    assert findings(site, BACKWARDS) == []
    fact = {"fact": told, "type": "event", "when": "1849", "evidence": [{"quote": told}]}
    site.write(
        CACHE, {"meta": {"format_version": 2}, "passage_extractions": {"P1": {"model": "m", "facts": [fact]}}}
    )
    [finding] = findings(site, BACKWARDS)
    assert (finding["severity"], quotes(finding)) == ("minor", ["4 March 1850", told])


@pytest.mark.parametrize(
    ("first", "second", "is_wrong"),
    [
        (("", "Odo was born in 1850."), ("year:1900", "Odo was twenty years old."), True),
        (("", "Odo was born in 1850."), ("", "In 1900 Odo was twenty years old."), True),
        (("", "Odo was born in 1850."), ("year:1900", "Odo was forty-nine years old."), False),
        (("", "Odo was born in 1850."), ("", "Odo was twenty years old."), False),
        (("year:1860", "Odo was ten years old."), ("year:1890", "Odo was forty years old."), False),
        (("year:1860", "Odo was ten years old."), ("year:1890", "Odo was twenty years old."), True),
        (("day:1", "Odo was ten years old."), ("day:9", "Odo was twenty years old."), True),
        (("", "Odo was forty years old."), ("flashback", "Odo was ten years old."), False),
    ],
)
def test_ages_must_add_up(site, first, second, is_wrong):
    line(site, first, second)
    assert [quotes(finding) for finding in findings(site, "conflict")] == [[first[1], second[1]]] * is_wrong


def test_the_timeline_is_in_story_order_with_branches_side_by_side(site):
    site.write(
        "story/a.twee",
        ":: Start [day:2]\n“Go,” says Odo. [[Hill]] [[Ford]]\n:: Hill\nOdo dies. [[Youth]]\n:: Ford\nMud. [[Youth]]\n"
        ":: Youth [day:1 flashback]\nOdo smiles. [[Home]]\n:: Home [day:3]\nSun.",
    )
    site.write("canon.yml", {"dates": {"Ford": HOSTILE}})
    page = site.build().text("timeline")
    order = [
        "Youth Day 1 flashback",
        "Start Day 2",
        "On different branches Hill no date Odo dies Odo · on 1 of 2 routes",
        HOSTILE,
        "Home Day 3",
    ]
    assert sorted(order, key=page.index) == order
    assert [mark in site.html("timeline") for mark in ("sb-dies", "sb-all", "<script")] == [True, True, False]
    assert site.broken_links() == []


def test_passages_of_one_route_never_stand_as_branches(site):
    tags = ["day:3 time:20:00", "day:3", "day:1 flashback", "", "day:1 flashback", "day:2", "day:3"]
    line(site, *((tag, "Rain.") for tag in tags))
    page = site.build().text("timeline")
    assert ([word for word in page.split() if word[0] == "P"], "branches" in page) == (
        ["P2", "P4", "P5", "P0", "P1", "P3", "P6"],
        False,
    )


def test_a_long_timeline_runs_on_to_further_pages(site):
    line(site, *((f"day:{n}", "Rain.") for n in range(120)))
    site.build()
    assert ("P99 " in site.text("timeline"), "P100 " in site.text("timeline/in-order-2")) == (True, True)
    assert site.broken_links() == []
