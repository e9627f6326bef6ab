"""A new format, and a new kind of finding, each take one declaration. Nothing else has to know of them."""

import pytest

from storybible.findings.model import FindingKind, Severity
from storybible.formats.format import Format
from storybible.formats.registry import FORMATS
from storybible.story.model import Link, LinkKind, Passage, Story, VariableUse
from storybible.story.script.ir import Assign, Choice, Constant, Variable
from storybible.story.script.values import TRUE

SHOUTING = FindingKind("shouting", Severity.MAJOR, "Words in capitals", "Lower your voice.")


def read_rooms(raw, texts, dialect):
    """Each line is a room: `name | prose | exits | the things that it gives`."""
    passages, findings = {}, []
    for file in raw.parts:
        for line, source in enumerate(texts.read(file).splitlines(), 1):
            name, prose, exits, things = (part.strip() for part in source.split("|"))
            passages[name] = Passage(
                name,
                source,
                prose,
                file,
                line,
                links=tuple(Link(room, LinkKind.CHOICE, room, line) for room in exits.split()),
                variables=tuple(VariableUse(thing, line, is_set=True) for thing in things.split()),
                script=[
                    *(Assign(Variable(thing), Constant(TRUE)) for thing in things.split()),
                    *(Choice(Constant(room), text=room) for room in exits.split()),
                ],
            )
            for word in filter(str.isupper, prose.split()):
                findings.append(SHOUTING.finding(f"“{word}” is shouted.", name, file, line, subjects=[word]))
    return Story(raw.title, next(iter(passages)), "rooms", passages, tuple(findings), is_in_a_game=True)


def read_condition(story, text):
    return Variable(text.removeprefix("holding ")) if text.startswith("holding ") else None


ROOMS = Format("rooms", (".rooms",), read_rooms, read_condition, label="Rooms")


@pytest.fixture
def house(site, monkeypatch):
    monkeypatch.setitem(FORMATS, ROOMS.name, ROOMS)
    site.write(
        "house.rooms", "Hall | Maren came in. | Attic Cellar |\nAttic | She found a lamp. | Cellar | lamp"
    )
    site.write("lower.rooms", "Cellar | It was VERY dark, and SO cold. | |")
    site.write("ideas.md", "# Ideas\n\nPerhaps a garden.")
    return site


def test_init_finds_the_story_and_the_site_has_its_pages(house):
    found = house.json("init")
    assert (found["story_files"], found["left_out"]) == (["house.rooms", "lower.rooms"], ["ideas.md"])
    assert 'story: "*.rooms"' in (house.root / "mkdocs.yml").read_text(encoding="utf-8")
    assert "Attic" in house.build_as_initialised().text("passages/hall")
    assert "She found a lamp." in house.build(story="*.rooms").text("passages/attic")
    assert house.broken_links() == []


def test_reach_takes_a_condition_in_its_language(house):
    house.configure(story="*.rooms")

    def reach(*options):
        found = house.json("reach", "Cellar", *options)
        return found["reachable"], [step["passage"] for step in found["walkthrough"]]

    assert reach() == ("yes", ["Hall", "Cellar"])
    assert reach("--where", "holding lamp") == ("yes", ["Hall", "Attic", "Cellar"])
    assert reach("--where", "holding lamp", "--without", "Attic") == ("no", [])
    assert house.run("reach", "Cellar", "--where", "lamp").exit_code != 0


def test_its_finding_is_reported_and_can_be_accepted(house):
    def reported():
        return [(f["code"], f["passage"], f["subjects"]) for f in house.json("check")["findings"]]

    house.build(story="*.rooms", strict=False)
    assert reported() == [("shouting", "Cellar", ["VERY"]), ("shouting", "Cellar", ["SO"])]
    assert house.run("check", "--fail-on", "major").exit_code == 1
    assert house.files_with([SHOUTING.heading])

    house.write("canon.yml", {"accepted": [{"finding": "shouting", "subject": "VERY"}]})
    assert reported() == [("shouting", "Cellar", ["SO"])]
    house.write("canon.yml", {"accepted": [{"finding": "shouting", "passage": "Cellar"}]})
    assert (reported(), house.run("check", "--fail-on", "major").exit_code) == ([], 0)
    assert not house.build(story="*.rooms").files_with([SHOUTING.heading])


def test_its_files_are_guarded_and_advertised_like_any_others(house):
    house.configure(story="*.rooms")
    assert "a part of your story" in house.run("check", "--report", "new.rooms").output
    assert "Rooms files" in house.run("inspect", "--story", house.write("a.csv", "1,2")).output
