import json
import re

import pytest

from runs import OUTLINE, WHOLE_ARC, belief, event, load, outline
from storybible.arcs.describer import EventDescriber


@pytest.fixture
def sheet(site):
    return site.json("arcs", OUTLINE, "--events", ",".join(WHOLE_ARC))["arcs"][0]


def test_a_sheet_has_every_field(sheet):
    assert list(sheet) == [
        *("arc_id", "protagonist", "title_suggestion", "genre_preset", "arc_score", "setting_summary"),
        *("time_span", "characters", "beats", "dominant_theme", "thematic_trajectory"),
    ]
    assert sheet["setting_summary"] == "A wet week at the mill. The story keeps to the mill."
    assert sheet["time_span"] == "90 minutes, from the start of the run"
    assert sheet["beats"][4] == {
        "beat_type": "escalation",
        "event_id": "sacks",
        "event_type": "conflict",
        "scene_id": sheet["beats"][5]["scene_id"],
        "location": None,
        "participants": ["wenna", "piran"],
        "description": "Wenna confronts Piran Rowe.",
        "dialogue": None,
        "tension": 0.6,
        "irony_note": None,
        "key_changes": ["Wenna’s trust in Piran falls sharply.", "Wenna’s anger grows sharply."],
        "emotional_states": {"wenna": "furious, suspicious"},
        "pov_suggestion": "wenna",
        "tone_suggestion": "confrontational",
        "pacing_note": "a steady build",
    }


def test_the_cast_comes_from_the_data_and_what_is_lacking_is_left_out(sheet):
    wenna, piran, jory = (list(member.values()) for member in sheet["characters"])
    assert wenna[2:] == ["protagonist", "To keep the mill.", "Pride.", None, "hopeful", "furious, suspicious"]
    assert piran[2:6] == [
        "antagonist",
        "To keep things hidden and to stay safe.",
        None,
        "Piran sells the flour.",
    ]
    assert jory[2:] == ["catalyst", None, None, None, None, None]


def test_irony_and_changes_follow_who_believes_what(sheet):
    bread, _, denial, whisper, *later = sheet["beats"]
    assert bread["irony_note"] == "Wenna does not know that Piran sells the flour. Piran knows the truth."
    assert denial["description"] == "Piran Rowe lies to Wenna, and denies the truth: Piran sells the flour."
    assert denial["key_changes"] == ["Wenna believes the denial."]
    assert whisper["key_changes"][0] == "Wenna now knows."
    assert not any("Wenna does not" in (beat["irony_note"] or "") for beat in later)


def test_a_collapse_of_irony_shows_only_if_a_belief_changed(site):
    data = outline()
    for each in data["events"]:
        each["metrics"] = {"irony": 1, "irony_collapse": {"detected": True}}
    beats = site.json("arcs", site.write("run.json", data), "--events", ",".join(WHOLE_ARC))["arcs"][0][
        "beats"
    ]
    assert [beat["event_id"] for beat in beats if "A pretence collapses." in beat["key_changes"]] == [
        "whisper"
    ]


@pytest.mark.parametrize(
    ("given", "more", "sentence"),
    [
        ("Carry the lamp", {}, "Ann carries the lamp."),
        ("polishes the lamp", {}, "Ann polishes the lamp."),
        ("Rain falls on the roof.", {}, "Rain falls on the roof."),
        ("ann waves", {}, "Ann waves."),
        ("Sudden doubt", {}, "Ann: Sudden doubt."),
        ("", {"type": "conflict"}, "Ann confronts Bo."),
        ("(texture) chat #4", {}, "Ann talks with Bo."),
        (
            "[Blocked] [Blocked] Reveal debt_01 to Bo",
            {},
            "Ann is about to reveal Bo’s secret to Bo, but cannot.",
        ),
        (
            "Move to Yard",
            {"type": "social_move", "content_metadata": {"destination": "yard"}},
            "Ann goes to Yard.",
        ),
        (
            "Catastrophe (explosion)",
            {
                "type": "catastrophe",
                "content_metadata": {"subtype": "explosion"},
                "deltas": [belief("cy", "debt_01")],
            },
            "Ann explodes at Bo, and it comes out that Bo owes money.",
        ),
    ],
)
def test_an_event_is_retold_with_a_subject_and_without_ids(given, more, sentence):
    secrets = [{"id": "debt_01", "description": "Bo owes money.", "holder": "bo"}]
    run = load({"secrets": secrets, "events": [event("ann", "bo", description=given, **more)]})
    assert EventDescriber(run).sentence(0) == sentence


def test_no_id_or_bare_command_in_the_real_runs_reaches_a_reader(site, corpus):
    exports = sorted((corpus / "simulations").glob("*.nf-*.json"))
    assert exports
    for export in exports:
        run = load(json.loads(export.read_text()))
        describer, names = (
            EventDescriber(run),
            "|".join(word for name in run.character_names for word in name.split()),
        )
        for at in range(len(run.events)):
            assert re.fullmatch(rf"({names})\b[^_#\[]*", describer.sentence(at))
    for arc in site.json("arcs", exports[-2])["arcs"]:
        notes = [[beat["irony_note"], beat["key_changes"]] for beat in arc["beats"]]
        cast = [list(member.values())[1:] for member in arc["characters"]]
        assert not re.search("[_=]", str([notes, cast, arc["setting_summary"], arc["thematic_trajectory"]]))


def test_nobody_learns_what_they_know_and_the_setting_has_every_place(site, corpus):
    run = corpus / "simulations/seed_1.nf-viz.json"
    sheets = {
        name: site.json("arcs", run, "--protagonist", name)["arcs"][0]
        for name in ("marcus", "victor", "lydia")
    }
    said = {name: json.dumps(sheet["beats"], ensure_ascii=False) for name, sheet in sheets.items()}
    debt = next(beat for beat in sheets["marcus"]["beats"] if "Diana owes" in beat["description"])
    assert not any("now knows" in change for change in debt["key_changes"])
    assert "Marcus had already heard" in debt["irony_note"]
    assert "Victor believes it again" in said["victor"]
    assert "Lydia Cross confides in James Thorne: Lydia has noticed" in said["lydia"]
    assert "kitchen" in sheets["lydia"]["setting_summary"]
