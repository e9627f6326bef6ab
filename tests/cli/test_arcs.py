import random

import pytest

from runs import OUTLINE, WHOLE_ARC, outline, random_run


def ids(arc):
    return [beat["event_id"] for beat in arc["beats"]]


def test_each_character_gets_an_arc_or_a_reason(site):
    found = site.json("arcs", OUTLINE, "--min-beats", 6)
    assert [arc["protagonist"] for arc in found["arcs"]] == ["wenna", "piran"]
    assert [rejection["protagonist"] for rejection in found["rejected"]] == ["jory"]
    assert "--min-beats" in found["rejected"][0]["suggestions"][0]
    result = site.run("arcs", OUTLINE, "--protagonist", "Wenna")
    assert result.exit_code == 0
    assert "Turning point  0.90  flood" in result.stdout


def test_the_length_and_number_of_results_are_obeyed(site):
    path = site.write("run.json", random_run(random.Random(1), 80))
    arcs = site.json("arcs", path, "--protagonist", "bo", "--top", 2, "--min-beats", 10, "--max-beats", 11)[
        "arcs"
    ]
    assert [arc["arc_id"] for arc in arcs] == ["run-bo-10to11", "run-bo-10to11-2"]
    assert {len(arc["beats"]) for arc in arcs} <= {10, 11}
    assert (
        site.json("arcs", path, "--protagonist", "bo", "--theme", "Chaos")["arcs"][0]["dominant_theme"]
        == "order_chaos"
    )


def test_a_genre_reweights_tension_before_the_beats_are_labelled(site):
    data = outline()
    for each in data["events"]:
        part = "information_gap" if each["id"] == "sacks" else "danger"
        each["metrics"] = {"tension_components": {part: each["tension"]}}
    path = site.write("run.json", data)

    def turn(*options):
        beats = site.json("arcs", path, "--events", ",".join(WHOLE_ARC), *options)["arcs"][0]["beats"]
        return next(
            (beat["event_id"], beat["tension"]) for beat in beats if beat["beat_type"] == "turning_point"
        )

    assert turn() == ("flood", 0.9)
    assert turn("--genre", "mystery") == ("sacks", pytest.approx(0.6 * 2.5 / 8.8))
    site.configure(genre="thriller")
    assert turn() == ("flood", pytest.approx(0.9 * 2.5 / 10.5))


def test_chosen_events_are_put_in_order_and_the_printed_pin_builds(site):
    path = site.write("simulations/mill.yml", OUTLINE.read_text())
    assert ids(site.json("arcs", path, "--events", "blame, flood,bread,sacks")["arcs"][0])[0] == "bread"
    printed = site.run("arcs", path, "--events", "bread,sacks,flood,blame").stdout
    site.write("simulations/mill.arcs.yml", printed[printed.index("arcs:\n") :])
    assert "The author chose its events." in site.build().text("runs/mill/arcs/pinned-1")


@pytest.mark.parametrize(
    ("events", "rule", "suggested"),
    [
        ("bread,tally,sacks,flood", "consequence", "blame"),
        ("bread,fishing,whisper,sacks,flood,blame", "connection", None),
        ("tally,flood,blame", "length", "sacks"),
    ],
)
def test_an_invalid_selection_names_its_rules_and_what_would_mend_it(site, events, rule, suggested):
    assert site.run("arcs", OUTLINE, "--events", events).exit_code == 1
    found = site.json("arcs", OUTLINE, "--events", events)
    (rejection,) = found["rejected"]
    assert found["arcs"] == []
    assert rule in rejection["rules"]
    assert len(rejection["violations"]) == len(rejection["rules"])
    if suggested:
        assert suggested in rejection["suggested_events"]
        assert site.run("arcs", OUTLINE, "--events", f"{events},{suggested}").exit_code == 0
    else:
        assert "Leave out fishing: Jory goes fishing." in rejection["suggestions"]


def test_a_gap_is_bridged_by_an_event_that_both_sides_share(site):
    data = outline()
    data["events"][5]["causal_links"] = []
    path = site.write("run.json", data)
    (rejection,) = site.json("arcs", path, "--events", "fishing,sacks,flood,blame")["rejected"]
    assert "Causal gap at sacks" in rejection["violations"][0]
    assert rejection["suggestions"][0].startswith(
        "Add whisper, to bridge fishing and sacks (this alone completes"
    )


@pytest.mark.parametrize(
    ("options", "message"),
    [
        (("--protagonist", "wena"), "Did you mean “wenna”?"),
        (("--events", "bread,flod"), "Did you mean “flood”?"),
        (("--theme", "love"), "No event of this run has the theme “love”."),
        (("--min-beats", 9, "--max-beats", 5), "cannot be more than"),
        (("--max-beats", 21), "4<=x<=20"),
    ],
)
def test_bad_usage_is_explained(site, options, message):
    result = site.run("arcs", OUTLINE, *options)
    assert result.exit_code == 2
    assert message in result.stderr


def test_a_missing_file_and_an_empty_selection_are_no_crash(site):
    assert "cannot be opened" in site.json("arcs", "absent.json")["error"]
    assert "length" in site.json("arcs", OUTLINE, "--events", "")["rejected"][0]["rules"]


def test_an_export_cannot_steer_the_terminal(site):
    path = site.write(
        "run.yml", OUTLINE.read_text().replace("Wenna and Jory mend the wheel.", '"Wenna \\e[2J mends."')
    )
    assert "\\x1b[2J" in site.run("arcs", path, "--events", ",".join(WHOLE_ARC)).stdout
