import json

import jsonschema
import pytest
import yaml
from hypothesis import given
from hypothesis import strategies as st

from runs import OUTLINE, belief, event, load, outline, trust
from storybible.arcs.search.best_arcs import best_arcs
from storybible.arcs.search.query import Query
from storybible.arcs.sheets.from_run import sheet_of
from storybible.errors import StoryBibleError
from storybible.simulation.events import loader
from storybible.simulation.events.payload import as_payload


def as_lines(data):
    header = {key: value for key, value in data.items() if key != "events"}
    return "\n".join(map(json.dumps, [header, *data["events"]])) + "\n"


@pytest.mark.parametrize(
    ("name", "save"),
    [
        ("run.json", lambda data: json.dumps(data).encode()),
        ("RUN.JSON", lambda data: json.dumps(data, indent="\t").replace("\n", "\r\n").encode("utf-8-sig")),
        ("run.jsonl", lambda data: as_lines(data).encode()),
        ("run.json", lambda data: as_lines(data).encode("utf-16")),
        ("run.yaml", lambda data: yaml.safe_dump(data).encode()),
    ],
)
def test_every_way_of_saving_an_export_reads_the_same(site, name, save):
    assert site.json("metrics", site.write(name, save(outline()))) == site.json("metrics", OUTLINE)


def test_the_least_that_an_export_can_be(site):
    path = site.write(
        "run.yml", "- source_agent: old_tom\n- {source_agent: Ann, target_agents: 'old_tom, 7'}\n"
    )
    result = site.run("metrics", path, "--json")
    payload = json.loads(result.stdout)
    assert [each["id"] for each in payload["events"]] == ["1", "2"]
    assert [agent["name"] for agent in payload["agents"]] == ["Old Tom", "Ann", "7"]
    assert "tension shows only time passing" in result.stderr


def test_the_published_schema_accepts_what_the_reader_does(site):
    schema = json.loads(site.run("schema", "events").stdout)
    jsonschema.validate(outline(), schema)
    jsonschema.validate(site.json("metrics", OUTLINE), schema)
    with pytest.raises(jsonschema.ValidationError):
        jsonschema.validate({"events": [{"source_agent": "ann", "tension": 7}]}, schema)


@pytest.mark.parametrize(
    ("name", "content", "message"),
    [
        ("a.json", "", "a.json: The file is empty."),
        ("a.json", '{"events": [\n{"source_agent": "a"', "a.json, line 2: This is not valid JSON"),
        ("a.json", '{"title": "a"}', "it has no “events”"),
        ("a.json", '{"format_version": "2.0.0", "events": []}', "format 2.0.0"),
        (
            "a.jsonl",
            '{"source_agent": "a"}\n\n{"type": "chat"}\n',
            "line 3: events › item 2 › source_agent is missing",
        ),
        (
            "a.yml",
            "- source_agent: a\n  tension: 7\n",
            "line 2: events › item 1 › tension should be less than",
        ),
        (
            "a.yml",
            "- source_agent: a\n  tenson: 1\n",
            "line 2: “tenson” is not a key that belongs here. Did you mean",
        ),
        (
            "a.yml",
            "- {id: x, source_agent: a}\n- {id: x, source_agent: b}\n",
            "line 2: Two events have the id",
        ),
        (
            "a.yml",
            "- {source_agent: a, sim_time: 1}\n- {source_agent: b}\n",
            "line 2: This event has no sim_time",
        ),
        (
            "a.yml",
            "- source_agent: a\n  deltas: [{kind: belief, value: sure}]\n",
            "a belief's value is one of",
        ),
    ],
)
def test_a_fault_gives_the_file_and_the_place(site, name, content, message):
    result = site.run("metrics", site.write(name, content))
    assert result.exit_code == 2
    assert message in result.stderr


def test_what_leads_nowhere_is_pointed_out():
    run = load(
        {"agents": ["ann"], "events": [event("anne", type="row", causal_links=["x"], mood="sour")] * 2}
    )
    assert [note.partition(": ")[2] for note in run.notes[:4]] == ["“x”.", "“anne”.", "“mood”.", "“row”."]
    assert load(outline()).notes == ()


def test_a_simulators_events_are_ordered_by_tick_and_repeats_dropped():
    events = [
        event("a", id=name, tick_id=tick, order_in_tick=order)
        for name, tick, order in ("z10", "y01", "x00", "z20")
    ]
    run = load({"scenes": [], "events": events})
    assert [each.id for each in run.events] == ["x", "y", "z"]
    assert "Left out 1 event" in run.notes[0]


def test_a_run_past_the_limit_is_refused(monkeypatch):
    monkeypatch.setattr(loader, "MAX_EVENTS", 8)
    with pytest.raises(StoryBibleError, match="has 9 events, and the limit is 8"):
        load(outline())


def places_in(data):
    for key in data if isinstance(data, dict) else range(len(data)):
        yield data, key
        if isinstance(data[key], dict | list):
            yield from places_in(data[key])


ODD_VALUES = [
    None,
    True,
    -1,
    0,
    0.5,
    1e300,
    "",
    " ",
    "_",
    "wenna",
    "belief",
    "pacing",
    [],
    [[]],
    ["x"],
    {},
    {"a": {}},
]


@given(st.lists(st.tuples(st.integers(0, 10_000), st.sampled_from(ODD_VALUES)), min_size=1, max_size=3))
def test_a_damaged_export_is_read_or_refused_and_never_crashes(damage):
    data = outline()
    for index, value in damage:
        places = list(places_in(data))
        parent, key = places[index % len(places)]
        parent[key] = json.loads(json.dumps(value))
    try:
        run = load(data)
    except StoryBibleError:
        return
    assert len(load(as_payload(run)).events) == len(run.events)
    for agent in run.agents:
        assert all(sheet_of(run, arc, 0.05).beats for arc in best_arcs(run, agent, Query(), Query()))


@pytest.mark.parametrize("agents", [["ann", "bo"], []])
def test_an_id_in_another_letter_case_is_the_same_character(agents):
    def typed(ann, bo):
        deltas = [trust(ann, bo, -0.5), belief(bo, "debt")]
        events = [event("ann", "bo"), event(ann, bo, deltas=deltas)]
        secrets = [{"id": "debt", "holder": ann, "about": bo, "initial_knowers": [ann]}]
        return load({"agents": agents, "secrets": secrets, "events": events})

    assert as_payload(typed("Ann", "BO")) == as_payload(typed("ann", "bo"))


def test_ids_that_are_declared_apart_stay_apart_and_strangers_are_reported():
    run = load({"agents": ["al", "AL"], "events": [event("AL", "al", deltas=[trust("al", "hal", 0.1)])]})
    assert run.events[0].cast == ("AL", "al")
    assert "In changes, ties or secrets, but not among the characters: “hal”." in run.notes


def test_a_description_between_braces_keeps_its_commas(site):
    path = site.write(
        "run.yml", 'events:\n  - {source_agent: ann, description: Ann sings, badly, dialogue: "La", la}'
    )
    result = site.run("metrics", path, "--json")
    assert json.loads(result.stdout)["events"][0]["description"] == "Ann sings, badly"
    assert "Keys that are not used: “la”" in result.stderr
