"""Who is alive, who has what and who knows what."""

import random

import pytest

from comparisons import CACHE, TWO_BRANCHES, findings, quotes, tell
from random_stories import every_route, random_story, twee
from storybible.formats.loader import read_story
from storybible.routes.queries import Routes
from storybible.routes.reaching_definitions import Definition

DIES, SPEAKS = "Tomas dies in the snow.", "“Pass the bread,” says Tomas."
FORK = """:: StoryData
{{"format": "SugarCube", "start": "Start"}}

:: Start
“Run,” says Tomas. [[Shoot->Shot]] [[Wait->Camp]]

:: Shot
<<set $dead to true>>{shot} [[Walk on->Camp]]

:: Camp
{camp}
"""
ROPE = (
    ":: Start\nEdda takes the rope. [[Ford]] [[Cliff]]\n\n"
    ":: Ford\nEdda drops it midstream. The boat is a wreck. [[Cliff]]\n\n"
    ":: Cliff\nEdda climbs the rope. [[Top]]\n\n:: Top\nEdda rests."
)
DEEDS = {
    "Start": ("Edda takes the rope.", {"gains": "a rope"}),
    "Ford": ("Edda drops it midstream.", {"loses": "her rope"}),
    "Cliff": ("Edda climbs the rope.", {"uses": "the rope"}),
}


def fork(site, shot=DIES, camp=SPEAKS):
    site.write("story/a.twee", FORK.format(shot=shot, camp=camp))
    return findings(site, "conflict")


def additions(deeds):
    return {"add": [{"fact": text, "about": "Edda", "quote": text, **deed} for text, deed in deeds]}


def test_a_death_that_a_later_passage_forgets_has_both_quotes_and_a_walkthrough(site):
    [finding] = fork(site)
    assert (finding["severity"], finding["subjects"], quotes(finding)) == ("major", ["Tomas"], [DIES, SPEAKS])
    steps = [(step["passage"], step["choice"]) for step in finding["walkthrough"]]
    assert steps == [("Start", "Shoot"), ("Shot", "Walk on"), ("Camp", None)]


@pytest.mark.parametrize(
    "shot", ["Tomas is dead.", "You kill Tomas.", "At dawn, Tomas was killed by wolves."]
)
@pytest.mark.parametrize("camp", ["Tomas nods.", "Tomas: Pass the bread.", "“Are you cold?” Tomas asks."])
def test_plain_deaths_and_speeches_need_no_model(site, shot, camp):
    assert len(fork(site, shot, camp)) == 1


@pytest.mark.parametrize(
    ("shot", "camp"),
    [
        (DIES, f"<<if not $dead>>{SPEAKS}<</if>>"),
        (DIES, "You remember what Tomas said."),
        (DIES, "“Tomas said to run,” you tell her."),
        (DIES, "You bury Tomas."),
        (DIES, "Tomas: dead"),
        (DIES, f"Tomas is alive after all! {SPEAKS}"),
        (f"{DIES} The witch brings Tomas back to life.", SPEAKS),
        (DIES, "The ghost of Tomas sits down. Tomas smiles."),
        ("“Tomas is dead,” she lies.", SPEAKS),
        ("Edda: Listen. Tomas was killed.\nEdda: Tomas is dead.\n", SPEAKS),
        ("Tomas is dead tired.", SPEAKS),
        ("Tomas nearly dies.", SPEAKS),
        ("If Tomas dies, all is lost.", SPEAKS),
        ("The horse of Tomas dies.", SPEAKS),
        (f"{SPEAKS} {DIES}", "You sleep."),
        (f"<<if not $dead>>{DIES}<</if>>", SPEAKS),
    ],
)
def test_what_only_looks_like_it_is_left_alone(site, shot, camp):
    assert fork(site, shot, camp) == []


def test_another_branch_a_restart_and_a_flashback_are_no_errors(site):
    tell(site, DIES, SPEAKS, TWO_BRANCHES)
    assert findings(site, "conflict") == []
    site.write("story/story.twee", f":: Start\n{SPEAKS} [[End]]\n\n:: End\n{DIES} [[Play again->Start]]")
    assert findings(site, "conflict") == []
    site.write("story/story.twee", f":: Start\n{DIES} [[Once]]\n\n:: Once [flashback]\n{SPEAKS}")
    assert findings(site, "conflict") == []


def test_a_return_on_one_way_leaves_the_other_way_wrong(site):
    site.write(
        "story/a.twee",
        f":: Start\n{DIES} [[Shrine]] [[Road]]\n\n:: Shrine\nTomas is revived. [[Camp]]\n\n"
        f":: Road\nIt rains. [[Hill]]\n\n:: Hill\nIt pours. [[Camp]]\n\n:: Camp\n{SPEAKS}",
    )
    assert [finding["route"] for finding in findings(site, "conflict")] == [["Start", "Road", "Hill", "Camp"]]


def test_chapters_are_followed_too(site):
    site.write("story/1.md", f"Tomas waves. {DIES}")
    site.write("story/2.md", SPEAKS)
    assert [finding["route"] for finding in findings(site, "conflict")] == [["1", "2"]]


def test_the_canon_file_can_tell_of_a_death_and_excuse_one(site):
    death = {"fact": "Tomas drowns.", "about": "Tomas", "quote": "does not come up", "alive": "no"}
    site.write("canon.yml", {"add": [death]})
    assert len(fork(site, "He does not come up.")) == 1
    site.write("canon.yml", {"add": [death], "intended": [{"first": "drowns", "second": "the bread"}]})
    assert findings(site, "conflict", "canon-unmatched") == []


def test_a_change_without_its_quote_is_refused_with_the_line(site):
    site.write("story/a.twee", ROPE)
    site.write("canon.yml", "add:\n  - {fact: Edda drops it midstream., about: Edda, loses: the rope}\n")
    result = site.run("check")
    assert (result.exit_code, "canon.yml" in result.stderr, "give a “quote”" in result.stderr) == (
        2,
        True,
        True,
    )


def test_a_thing_is_used_after_it_is_lost(site):
    site.write("story/a.twee", ROPE)
    site.write("canon.yml", additions(DEEDS.values()))
    [finding] = findings(site, "conflict")
    assert (finding["severity"], finding["route"]) == ("major", ["Start", "Ford", "Cliff"])
    assert finding["subjects"] == ["Edda", "rope"]
    assert quotes(finding) == ["Edda drops it midstream.", "Edda climbs the rope."]
    site.write("canon.yml", additions([*DEEDS.values(), ("The boat is a wreck.", {"gains": "rope"})]))
    assert findings(site, "conflict") == []


def test_a_model_may_have_missed_a_things_return_so_its_finding_is_minor(site):
    def entry(text, attribute):
        fact = {"fact": text, "subject": "Edda", "type": "event", "attribute": attribute, "value": "the rope"}
        return {"model": "test", "facts": [fact | {"evidence": [{"quote": text}]}]}

    site.write("story/a.twee", ROPE)
    entries = {
        "Ford": entry("Edda drops it midstream.", "destroys"),
        "Cliff": entry("Edda climbs the rope.", "uses"),
    }
    site.write(CACHE, {"meta": {"format_version": 2}, "passage_extractions": entries})
    assert [finding["severity"] for finding in findings(site, "conflict")] == ["minor"]


def test_pages_say_how_things_stand_and_what_is_learnt(site):
    site.write("story/a.twee", ROPE)
    news = ("The boat is a wreck.", {"learns": "that the boat is wrecked"})
    site.write("canon.yml", additions([*DEEDS.values(), news]))
    site.build()
    assert "Certainly Edda has a rope since Start" in site.text("passages/ford")
    top = site.text("passages/top").partition("How things stand here")[2]
    assert "Certainly" not in top
    for state in ("Edda has a rope", "Edda no longer has her rope since Ford", "Edda knows that the boat is"):
        assert state in top
    assert "How things stand" not in site.text("passages/start")
    assert "What they learn That the boat is wrecked in Ford, on 1 of 2 routes" in site.text(
        "characters/edda"
    )
    assert site.broken_links() == []


def test_a_spoilers_death_is_not_in_the_reader_edition(site):
    site.write("story/a.twee", FORK.format(shot=DIES, camp="You sleep. [[Dawn]]\n\n:: Dawn\nSun."))
    assert "Tomas is dead" in site.build().text("passages/camp")
    site.write("canon.yml", {"spoilers": ["Shot"]})
    assert "dead" not in site.build(audience="reader").text("passages/camp")


@pytest.mark.parametrize("seed", range(25))
def test_following_and_walkthroughs_agree_with_playing_every_route(site, seed):
    scenes = random_story(seed, loops=False)
    story = read_story([site.write("story.twee", twee(scenes, "sugarcube"))])
    routes, played = Routes(story), every_route(scenes)
    places = {
        word: (story.passages[name].spot_at(at), at)
        for name, scene in scenes.items()
        for chain in scene.chains
        for _, word, _ in chain
        for at in [story.passages[name].prose.index(word)]
    }
    chosen = random.Random(seed).sample(sorted(places), 6)
    latest = routes.texts.follow([Definition("one track", *places[word]) for word in chosen])
    for name in scenes:
        pasts = [route[: route.index(name)] for route in played if name in route]
        lasts = {next((word for word in reversed(past) if word in chosen), None) for past in pasts}
        found = {chosen[number] for number in latest.before(name)} | {None for _ in latest.unmarked(name)}
        assert found == lasts
    for first, second in ((a, b) for a in chosen for b in chosen if places[a][0][0] != places[b][0][0]):
        meeting = [route for route in played if first in route and second in route[route.index(first) :]]
        way = routes.texts.walkthrough(places[first][0], places[second][0])
        taken = [tuple(step for step in route[: route.index(second)] if step in scenes) for route in meeting]
        assert way.passages in taken if way else not taken


def test_a_fathers_death_is_not_his_sons(site):
    son = "Tomas Quill came in. " + "Tomas sat. " * 9
    site.write(
        "story/1.md", f'{son} "Sit, Mr. Quill," she said. "I will," said Tomas. Mr. Quill died in May.'
    )
    site.write("story/2.md", SPEAKS)
    assert "Mr. Quill" in site.json("inspect")["names"][0]["aliases"]
    assert findings(site, "conflict") == []
