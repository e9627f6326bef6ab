import json
import shlex

import jsonschema
import pytest
import yaml
from hypothesis import given
from hypothesis import strategies as st

from sites import REPOSITORY
from storybible.errors import StoryBibleError
from storybible.files.documents import Document
from storybible.simulation.world.clock import parse_distance, parse_time, spell_duration
from storybible.simulation.world.export import export_text, read_world_export
from storybible.simulation.world.loader import read_world
from storybible.simulation.world.runner import simulate
from worlds import MILL, MILL_EXPORT, PLAYER, belief, link, load, mutated, node

EXAMPLE = REPOSITORY / "example/world.yml"


@pytest.mark.parametrize(
    ("spelling", "hours"),
    [
        ("Day 14", 312),
        ("Day 16 dawn", 366),
        ("day 12, Dawn", 270),
        ("Day 1 mid-morning", 10),
        ("Day 2 14:30", 38.5),
    ],
)
def test_times(spelling, hours):
    assert parse_time(spelling) == hours * 60


def test_midnight_ends_its_day():
    assert parse_time("Day 4, Night") < parse_time("Day 4 midnight") < parse_time("Day 5")


@pytest.mark.parametrize(
    ("spelling", "hours"),
    [("2 days", 48), ("1 Day", 24), ("4 hours", 4), ("1.5 days", 36), ("half a day", 12)],
)
def test_distances(spelling, hours):
    assert parse_distance(spelling).minutes == hours * 60


def test_durations():
    spelled = [spell_duration(ticks) for ticks in (1, 13, 288, 589)]
    assert spelled == ["5 minutes", "1 hour and 5 minutes", "1 day", "2 days and 1 hour"]


@pytest.mark.parametrize(
    ("place", "proximity"),
    [
        ("hall", 1),
        ("parlour", 1),
        ("farm", 0.7),
        ("fen_hut", 0.4),
        ("ford", 0.2),
        ("port", 0.1),
        ("isle", 0.05),
        ("moon", 0.05),
    ],
)
def test_proximity_follows_regions_and_the_shortest_road(place, proximity):
    nodes = [
        node("place", name) for name in ("hall", "parlour", "farm", "fen_hut", "ford", "port", "isle", "moon")
    ]
    nodes += [node("place", name, place_type="region") for name in ("shire", "fen")]
    links = [link("contains", *ends) for ends in (("shire", "hall"), ("shire", "farm"), ("fen", "fen_hut"))]
    roads = [
        ("hall", "parlour", "same"),
        ("shire", "fen", "adjacent"),
        ("ford", "hall", "12 hours"),
        ("ford", "port", "1 day"),
        ("hall", "port", "5 days"),
        ("port", "isle", "1 day"),
    ]
    links += [link("geography", here, there, path_distance=distance) for here, there, distance in roads]
    geography = load({"nodes": [PLAYER, *nodes], "links": links}).geography
    assert geography.proximity("hall", place) == geography.proximity(place, "hall") == proximity


def test_a_file_shared_with_a_game_engine_runs_as_it_is():
    world = load(
        {
            "id": "ferry",
            "setting": "A river crossing",
            "tone": "grim",
            "location": "place_ferry",
            "companion": {"id": "char_ada"},
            "opening": {"time": "Dusk", "weather": "rain", "characters_present": ["char_ada"]},
            "existing_nodes": {"characters": ["char_ada"]},
            "nodes": [
                node("character", "char_you", character_type="Player", connections=["char_ada"], alive=True),
                node("character", "char_ada", voice={"tone": "dry"}, backstory_wound="A fire"),
                node("place", "place_ferry", place_type="jetty", mood="wet"),
                node("place", "place_manor"),
                node("thing", "thing_oar", portable=True, location="place_ferry"),
                node("narrative", "narr_fare", about={"things": ["thing_oar"]}, narrator_notes="Later."),
                node("tension", "tension_old_feud", narratives=["narr_fare"], pressure_type="hybrid"),
            ],
            "links": [
                {"type": "presence", "character": "char_ada", "place": "place_ferry", "visible": 1},
                link("present", "char_ada", "place_manor", present=0.5),
                {"type": "contains", "parent": "place_manor", "child": "place_ferry"},
                link("carries", "char_ada", "thing_oar"),
                belief("char_ada", "narr_fare", 0.7) | {"heard": 0.2, "source": "told"},
            ],
        }
    )
    assert world.locations == {"char_ada": "place_ferry", "char_you": "place_ferry"}
    assert (world.start_minute, world.notes) == (18 * 60, ())
    assert world.beliefs == {("char_ada", "narr_fare"): 0.7}
    assert (world.characters["char_ada"].title, world.tensions["tension_old_feud"].title) == (
        "Ada",
        "Old feud",
    )


def test_a_later_file_adds_to_an_earlier_one_and_wins(site):
    site.write(
        "paid.yml",
        {
            "name": "The Mill, paid up",
            "nodes": [
                node("tension", "eviction", breaking_point=1),
                node("character", "aunt", location="mill"),
            ],
            "links": [belief("wren", "owed", 0), belief("wren", "paid")],
        },
    )
    assert site.json("simulate", MILL, "--ticks", 24)["flips"]
    layered = site.json("simulate", MILL, "paid.yml", "--ticks", 24, "--out", "run.json")
    assert (layered["name"], layered["flips"]) == ("The Mill, paid up", [])
    assert layered["final"]["characters"] == {who: {"energy": 0} for who in ("aunt", "bailiff", "wren")}
    (pressure,) = json.loads((site.root / "run.json").read_text())["pressures"]
    assert (pressure["breaking_point"], pressure["description"]) == (1, "Wren loses the mill.")


@pytest.mark.parametrize(
    ("right", "wrong", "line", "said"),
    [
        ("character: wren, narrative: owed", "character: wren, narrative: owde", 15, "Did you mean “owed”?"),
        ("characters: [bailiff]", "characters: [balif]", 9, "Did you mean “bailiff”?"),
        ("bailiff, to: mill", "bailiff, to: owed", 19, "“owed” is a narrative, and a place belongs here"),
        ("believes: 0.5", "believes: 5", 15, "less than or equal to 1"),
        ("believes: 0.5", "beleives: 0.5", 15, "Did you mean “believes”?"),
        ("narrative_type: debt", "focus: 0", 9, "greater than 0"),
        ("character_type: player", "character_type: playr", 5, "Did you mean “player”?"),
        (", character_type: player", "", 4, "The world has no player"),
        ("character_type: major", "character_type: player", 5, "A world has one player"),
        ("type: travel", "type: travle", 19, "Did you mean “travel”?"),
        ("Day 1 18:30", "Day 1 duks", 19, "Did you mean “dusk”?"),
        ("Day 1 18:30", "Day 0", 19, "days run from 1"),
        ("id: town", "id: mill", 8, "already the id of the place on line 7"),
        ("from: bailiff, to: town", "from: wren, to: town", 14, "Wren is already at “mill”"),
        ("present, from: bailiff", "contains, from: town", 14, "inside itself"),
        ("contradicts: 0.5", "strength: 0.5", 17, "under one of contradicts"),
        (
            "travel, character: bailiff, to: mill",
            "reset, tension: eviction, pressure: 0.95",
            19,
            "less than 0.9",
        ),
        ("timeline:", "timelines:", 18, "Did you mean “timeline”?"),
    ],
)
def test_a_slip_gets_its_file_line_and_remedy(site, right, wrong, line, said):
    site.write("world.yml", MILL.read_text().replace(right, wrong))
    result = site.run("simulate", "world.yml", "--out", "run.json")
    assert result.exit_code == 2
    assert result.stderr.startswith(f"world.yml, line {line}: ")
    assert said in result.stderr
    assert not (site.root / "run.json").exists()


def test_what_cannot_take_effect_is_pointed_out(site):
    extra = [node("character", "ghost"), node("tension", "idle"), node("tension", "late", trigger_at="Day 2")]
    site.write("more.yml", {"nodes": extra})
    result = site.run("simulate", MILL, "more.yml", "--ticks", 1)
    assert result.exit_code == 0
    for words in (
        "Ghost starts nowhere",
        "raise the pressure of “idle”",
        "“late” is gradual",
        "before 1 entry",
    ):
        assert words in result.stderr


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1252"])
def test_a_world_saved_on_windows_reads_the_same(site, encoding):
    text = MILL.read_text().replace("The Mill", "Le Moulin brûlé")
    site.write("clean.yml", text)
    site.write("saved.yml", text.replace("\n", "\r\n").encode(encoding))
    assert site.json("simulate", "saved.yml", "--ticks", 24) == site.json(
        "simulate", "clean.yml", "--ticks", 24
    )


@pytest.mark.parametrize(
    "arguments",
    [
        ("--ticks", 1, "--days", 1),
        ("--ticks", 0),
        ("--days", "nan"),
        ("--days", 4000),
        ("--out", "world.yml"),
    ],
)
def test_bad_options_are_refused(site, arguments):
    world = site.write("world.yml", MILL.read_text())
    assert site.run("simulate", "world.yml", *arguments).exit_code == 2
    assert world.read_text() == MILL.read_text()


def test_an_export_is_not_taken_for_a_world(site):
    assert "result of a simulation" in site.json("simulate", MILL_EXPORT)["error"]


def test_the_example_s_export_is_what_the_command_writes(site):
    result = site.run("simulate", EXAMPLE, "--out", "run.json")
    assert result.stderr == ""
    assert "Day 6, 05:00  Pike calls in the debt" in result.stdout
    committed = REPOSITORY / "example/simulations/lake-vesper.world.json"
    assert (site.root / "run.json").read_bytes() == committed.read_bytes()


def test_in_the_example_it_is_the_journey_that_brings_the_flip(site):
    lines = EXAMPLE.read_text().splitlines(keepends=True)
    site.write("stays.yml", "".join(line for line in lines if "travel, character: pike" not in line))
    assert "debt_called" in [flip["id"] for flip in site.json("simulate", EXAMPLE)["flips"]]
    assert "debt_called" not in [flip["id"] for flip in site.json("simulate", "stays.yml")["flips"]]


def test_the_published_schema_fits_the_example(site):
    schema, world = json.loads(site.run("schema", "world").stdout), yaml.safe_load(EXAMPLE.read_text())
    jsonschema.validate(world, schema)
    world["links"].append(belief("maren", "debt", 2))
    with pytest.raises(jsonschema.ValidationError):
        jsonschema.validate(world, schema)


@given(st.randoms(use_true_random=False))
def test_a_damaged_world_runs_or_is_refused_in_words(random):
    refusal = None
    try:
        text = export_text(simulate(load(mutated(yaml.safe_load(MILL.read_text()), random)), 12).run)
    except StoryBibleError as error:
        refusal = error
    if refusal:
        assert refusal.line
        assert refusal.remedy
    else:
        assert export_text(read_world_export(Document(MILL, text, json.loads(text)))) == text


TYPED = """nodes:
  - {type: character, id: me, character_type: player, mood: glum}
  - {type: narrative, id: owed}
  - {type: tension, id: feud, pressure_type: hybrid, progression: [{at: Day 2, 9:30, pressure: 0.5}]}
timeline:
  - {at: Day 5, 20:00, type: mention, narrative: owed, note: Paid at last, or 1,000 of it, they say }
"""


def test_a_comma_between_braces_cuts_nothing_short(site):
    world = read_world([site.write("w.yml", TYPED)])
    assert [(each.at, each.note) for each in world.timeline] == [
        (116 * 60, "Paid at last, or 1,000 of it, they say")
    ]
    assert world.tensions["feud"].checkpoints == [(33 * 60 + 30, 0.5)]


@pytest.mark.parametrize(
    ("typed", "slip", "said"),
    [
        ("they say", "they say: so", "line 6: timeline › item 1 › they say is not a key"),
        ("Paid at last,", '"Paid at last",', "line 6: timeline › item 1 › or 1 is not a key"),
        ("pressure: 0.5", "pressure: 0,5", "not “0,5”"),
        ("pressure: 0.5", "pressure: 0.5, presure_floor: 0.2", "line 4: “presure_floor” would be ignored"),
    ],
)
def test_what_cannot_be_joined_is_refused_with_its_line(site, typed, slip, said):
    assert said in site.json("simulate", site.write("w.yml", TYPED.replace(typed, slip)))["error"]


def test_keys_that_play_no_part_are_listed(site):
    result = site.run("simulate", site.write("w.yml", f"{TYPED}weather:\n"))
    assert "w.yml: the simulation does not use mood (line 2) or weather (line 7)." in result.stderr


@pytest.mark.parametrize("simulations", [None, "runs", "my runs/", "data/*.json", ["one.json", "more"]])
def test_the_advice_saves_a_run_where_the_site_reads_it(site, simulations):
    site.configure(simulations=simulations)
    advice = site.run("simulate", MILL, "--ticks", 24).stdout.splitlines()[-1]
    out = shlex.split(advice.removesuffix("."))[-1]
    assert "To chart" not in site.run("simulate", MILL, "--ticks", 24, "--out", out).stdout
    assert "The Mill" in site.build(strict=False, simulations=simulations).text("worlds")
    assert "list it under `simulations:`" in site.run("simulate", MILL, "--out", "elsewhere.json").stdout


def test_a_run_is_saved_over_nothing_but_an_earlier_run(site):
    mine = site.write("simulations/fair.yml", "events: [{source_agent: ann}]")
    assert "not an earlier run" in site.json("simulate", MILL, "--out", mine)["error"]
    assert mine.read_text() == "events: [{source_agent: ann}]"
    for ticks in (12, 24):
        assert site.json("simulate", MILL, "--ticks", ticks, "--out", "run.json")["ticks"] == ticks
