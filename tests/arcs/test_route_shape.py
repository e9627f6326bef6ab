"""The labels, scores and notes of a story's routes."""

from hypothesis import given
from hypothesis import strategies as st

from storybible.arcs.grammar import ArcMoment, BeatType
from storybible.arcs.pacing.route_beats import labels_of, score_of

TENSIONS = st.lists(st.integers(0, 10).map(lambda n: n / 10), min_size=3, max_size=12)


def score(tensions):
    return score_of([ArcMoment(str(at), tension) for at, tension in enumerate(tensions)], 0.05).composite


@given(TENSIONS)
def test_the_turn_is_at_the_peak_and_only_a_rise_is_an_escalation(tensions):
    labels = labels_of(tensions)
    assert labels.count(BeatType.TURNING_POINT) == 1
    assert tensions[labels.index(BeatType.TURNING_POINT)] == max(tensions)
    assert all(
        tensions[at] > tensions[at - 1] for at, label in enumerate(labels) if label is BeatType.ESCALATION
    )


@given(TENSIONS)
def test_a_route_that_never_rises_scores_below_a_modest_build(tensions):
    assert score(sorted(tensions, reverse=True)) < score([0.2, 0.3, 0.4, 0.2])


def forked(site, **routes):
    start = ":: Start [tension:2]\nOne two.\n[[Peak]]\n\n:: Peak [tension:9]\nOne two.\n"
    passages = [start + " ".join(f"[[{name}0]]" for name in routes)]
    for name, tensions in routes.items():
        for at, tension in enumerate(tensions):
            onward = f"[[{name}{at + 1}]]" * (at + 1 < len(tensions))
            passages.append(f":: {name}{at} [tension:{tension}]\n{'Some more words. ' * 10}{onward}")
    site.write("story/main.twee", "\n\n".join(passages))
    return site


def test_routes_that_share_a_peak_each_get_their_own_figures(site):
    forked(site, Low=[1, 2, 1], High=[5, 7, 4]).build()
    assert "nothing after it rises above 2" in site.text("pacing/low2")
    assert "nothing after it rises above 7" in site.text("pacing/high2")
    assert "above 2" not in site.text("pacing/high2")


def test_endings_are_ranked_and_the_weakest_is_explained(site):
    site.write(
        "story/main.twee",
        ":: Start [tension:3]\nA.\n[[Up]] [[Flat]]\n\n:: Up [tension:6]\nB.\n[[Top]]\n\n"
        ":: Top [tension:9]\nC.\n[[Won]]\n\n"
        ":: Won [tension:2]\nD.\n\n:: Flat [tension:3]\nE.\n[[Dull]]\n\n:: Dull [tension:1]\nF.\n",
    )
    assert [each["ending"] for each in site.json("pacing")["ranking"]] == ["Won", "Dull"]
    assert "The weakest is Dull. Nothing builds: it opens at 3" in site.build().text("pacing")


def test_a_place_that_is_only_spoken_of_is_not_the_setting(site):
    site.write(
        "story/main.twee",
        ':: Start [tension:3]\nWenna was the only doctor in Ys. "I slept in Ys," she said. She had lived in Ys.\n'
        "[[On]]\n\n:: On [tension:5]\nWenna waited in Trewin.\n",
    )
    site.write("canon.yml", {"names": {"Ys": {"kind": "place"}, "Trewin": {"kind": "place"}}})
    assert "Setting Trewin Time" in site.build().text("pacing/on")
