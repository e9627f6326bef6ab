import random
from dataclasses import replace

import pytest
from hypothesis import given
from hypothesis import strategies as st

from storybible.arcs.classifier import classify
from storybible.arcs.grammar import ArcMoment, BeatType, is_well_formed, violations
from storybible.arcs.score import PARTS, irony_arc, score_arc, tension_shape
from storybible.simulation.events.model import EVENT_TYPES

SETUP, COMPLICATION, ESCALATION, TURN, CONSEQUENCE = BeatType


def moment(id, kind, tension, time, cast, causes=""):
    return ArcMoment(id, tension, frozenset(cast.split()), kind, frozenset(causes.split()), time)


# An arc whose labels and score were worked out from the formulas, apart from the code.
WORKED = [
    moment("E004", "observe", 0.24, 15, "thorne"),
    moment("E011", "chat", 0.12, 30, "lydia diana", "E004"),
    moment("E014", "conflict", 0.58, 37.5, "diana thorne"),
    moment("E015", "conflict", 0.65, 40.5, "thorne diana"),
    moment("E017", "social_move", 0.20, 45, "thorne"),
    moment("E018", "internal", 0.35, 46.5, "thorne"),
    moment("E019", "observe", 0.42, 49.5, "thorne"),
    replace(moment("E020", "catastrophe", 0.78, 52.5, "thorne elena marcus"), significance=0.6),
    moment("E021", "internal", 0.55, 54, "elena"),
    moment("E022", "social_move", 0.30, 55.5, "marcus", "E020"),
]


def curve(*tensions, kind="conflict"):
    return [moment(f"e{at}", kind, tension, 10 * at, "ann") for at, tension in enumerate(tensions)]


def rules(moments, **options):
    return [violation.rule for violation in violations(moments, classify(moments), **options)]


def test_the_worked_example_has_its_labels():
    assert classify(WORKED) == (
        *(SETUP, SETUP, SETUP, ESCALATION, COMPLICATION),
        *(ESCALATION, ESCALATION, TURN, CONSEQUENCE, CONSEQUENCE),
    )
    assert rules(WORKED, protagonist="thorne") == []


def test_the_worked_example_has_its_scores():
    score = score_arc(WORKED, classify(WORKED))
    assert list(score.parts.values()) == pytest.approx(
        [0.83018, 0.78, 0.928571, 0.6, 0.5, 0.2, 0.7], abs=1e-6
    )
    assert score.composite == pytest.approx(0.677322, abs=1e-6)
    printed = {**score.parts, "thematic_coherence": 0.74, "irony_arc": 0.65}
    assert sum(PARTS[name].weight * part for name, part in printed.items()) == pytest.approx(
        0.758322, abs=1e-6
    )


def test_only_a_link_to_an_earlier_event_connects():
    unlinked = [replace(each, causes=frozenset()) for each in WORKED]
    assert [violation.at for violation in violations(unlinked, classify(unlinked))] == [1, 9]
    forward = [WORKED[0], replace(WORKED[1], causes=frozenset({"E020"})), *WORKED[2:]]
    assert rules(forward) == ["connection"]


def test_a_final_turning_point_is_kept_and_the_consequence_reported():
    assert classify(WORKED[:8])[-1] is TURN
    assert rules(WORKED[:8]) == ["consequence"]


@pytest.mark.parametrize("peak", range(2, 9))
def test_a_clean_rise_and_fall_is_valid_wherever_it_peaks(peak):
    moments = curve(*(0.9 - abs(at - peak) / 10 for at in range(10)))
    assert rules(moments) == []
    assert classify(moments).index(TURN) == peak


def test_of_several_turning_points_the_tensest_stays():
    moments = curve(0.1, 0.2, 0.5, 0.3, 0.9, 0.6, 0.2)
    for at in (2, 5):
        moments[at] = replace(moments[at], kind="reveal", collapses_irony=True)
    assert classify(moments)[2:] == (ESCALATION, COMPLICATION, TURN, CONSEQUENCE, CONSEQUENCE)


def test_an_arc_has_four_to_twenty_beats():
    assert rules(curve(0.1, 0.3, 0.9, 0.2)) == []
    assert "length" in rules(curve(0.1, 0.9, 0.2))
    assert rules(curve(*[0.1] * 14, 0.9, *[0.1] * 5)) == []
    assert rules(curve(*[0.1] * 14, 0.9, *[0.1] * 6)) == ["length"]
    assert rules([]) == ["setup", "development", "turning-point", "consequence", "length"]
    assert score_arc([], []).parts["peak_tension"] == 0


def test_the_named_protagonist_needs_exactly_sixty_percent():
    casts = ["ann bo", "ann bo", "ann bo cy", "ann cy", "ann"]
    moments = curve(0.1, 0.2, 0.3, 0.9, 0.2)
    moments = [replace(each, cast=frozenset(cast.split())) for each, cast in zip(moments, casts, strict=True)]
    assert rules(moments, protagonist="bo") == []
    assert rules(moments, protagonist="cy") == ["protagonist"]


@pytest.mark.parametrize(
    ("minutes", "total", "broken"), [(4.5, 30, []), (4.4, 30, ["span"]), (10, None, []), (9, None, ["span"])]
)
def test_the_span_is_a_share_of_the_run_or_else_ten_minutes(minutes, total, broken):
    moments = [replace(each, time=at and minutes) for at, each in enumerate(curve(0.1, 0.3, 0.9, 0.2))]
    assert rules(moments, total_time=total) == broken


def test_the_parts_of_the_score():
    assert tension_shape([0.9, 0.5, 0.1]) == pytest.approx(0.4)
    assert irony_arc([1, 1, 0.25, 0.25]) == 0.75
    assert irony_arc([1, 1, 0.9, 0.9]) < irony_arc([1, 1, 1, 1]) == 0.2
    themed = [replace(each, themes={"a_b": -0.3, "c_d": 0.1}) for each in WORKED]
    parts = score_arc(themed, classify(themed), variance_divisor=0.1).parts
    assert (parts["thematic_coherence"], parts["tension_variance"]) == pytest.approx((0.75, 0.41509))


@given(st.integers(4, 20), st.integers())
def test_labels_break_the_grammar_only_when_the_climax_leaves_no_room(length, seed):
    chance = random.Random(seed)
    moments = [
        replace(m, kind=chance.choice(EVENT_TYPES)) for m in curve(*(chance.random() for _ in range(length)))
    ]
    beats = classify(moments)
    assert beats.count(TURN) == 1
    assert is_well_formed(beats) == (2 <= beats.index(TURN) < length - 1)
    assert 0 <= score_arc(moments, beats).composite <= 1
