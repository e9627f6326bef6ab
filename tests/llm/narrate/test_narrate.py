import json
import re
import shutil

import pytest

from ollama_servers import FAULTS, HANG, TRICKLE, Raw
from runs import FIXTURES, OUTLINE
from sites import HOSTILE

PINNED = "mill-pinned-high-water"
FILLER = "Rain ran down the inside of the shutters, and nobody moved to do anything at all."


@pytest.fixture
def mill(site):
    site.write("simulations/mill.yml", OUTLINE.read_text())
    shutil.copy(FIXTURES / "mill.arcs.yml", site.root / "simulations")
    return site


def narrate(site, ollama, *options, arc=PINNED):
    return site.run("narrate", "simulations/mill.yml", "--arc", arc, *ollama.options, *options)


def saved(site):
    return [json.loads(path.read_text()) for path in site.root.glob("simulations/*.prose.json")]


def beats_in(request):
    return re.findall(r"^Beat (\d+) \(.*?\): (.*)", request["messages"][-1]["content"], re.MULTILINE)


def asked(ollama):
    return [[int(number) for number, _ in beats_in(request)] for request in ollama.chats]


def telling(beats, marker="[Beat {}]\n"):
    return "\n\n".join(f"{marker.format(number)}{what} {FILLER}" for number, what in beats)


@pytest.mark.parametrize(
    "marker", ["[Beat {}]\n", "**Beat {}:** ", "### BEAT {} (setup)\n\n", "---\n**[Beat {}]**\n"]
)
def test_prose_is_saved_beat_by_beat_however_the_markers_are_dressed(mill, fake_ollama, marker):
    fake_ollama.answer = lambda request: "Here is the story.\n" + telling(beats_in(request), marker)
    assert narrate(mill, fake_ollama, "--words", 50).exit_code == 0
    (prose,) = saved(mill)
    assert asked(fake_ollama) == [[1, 2, 3, 4]]
    assert (prose["model"], prose["format_version"]) == (fake_ollama.model, 1)
    assert prose["beats"][1] == {"event_id": "sacks", "paragraphs": [f"Wenna confronts Piran Rowe. {FILLER}"]}


def test_the_prose_of_any_query_gets_a_page_and_stays_text(mill, fake_ollama):
    fake_ollama.answer = lambda request: telling((n, f"{what} {HOSTILE}") for n, what in beats_in(request))
    result = json.loads(narrate(mill, fake_ollama, "--json", arc="mill-wenna-5to5").stdout)
    assert (result["file"], result["missing"]) == ("simulations/mill-wenna-5to5.prose.json", [])
    text = mill.build().text("runs/mill/arcs/wenna-5to5")
    assert f"machine-written, by {fake_ollama.model}" in text
    assert text.count(HOSTILE) == 5


def test_a_long_arc_goes_in_parts_that_fit(mill, fake_ollama):
    fake_ollama.answer = lambda request: telling(beats_in(request))
    assert narrate(mill, fake_ollama, arc="mill-wenna-8to8").exit_code == 0
    assert len(fake_ollama.chats) > 1
    assert [number for part in asked(fake_ollama) for number in part] == list(range(1, 9))
    assert "already written" in fake_ollama.chats[1]["messages"][-1]["content"]


def test_a_part_that_the_model_finds_too_long_is_halved(mill, fake_ollama):
    too_long = Raw({"error": "the input length exceeds the context length"}, 400)
    fake_ollama.answer = lambda request: too_long if beats_in(request)[2:] else telling(beats_in(request))
    assert narrate(mill, fake_ollama, "--words", 50).exit_code == 0
    assert asked(fake_ollama) == [[1, 2, 3, 4], [1, 2], [3, 4]]


@pytest.mark.parametrize(
    ("spoil", "again"),
    [
        (lambda beats: [beats[0], *beats[2:]], [2]),
        (lambda beats: [beats[0], beats[2], beats[1], beats[3]], [2]),
        (lambda beats: [*beats[:2], ("3", "A dragon lands."), beats[3]], [3]),
    ],
    ids=["skipped", "out of order", "something else"],
)
def test_a_beat_that_is_not_there_is_asked_for_again(mill, fake_ollama, spoil, again):
    def answer(request):
        beats = beats_in(request)
        return telling(spoil(beats)) if beats[1:] else telling(beats, marker="")

    fake_ollama.answer = answer
    assert narrate(mill, fake_ollama, "--words", 50).exit_code == 0
    assert asked(fake_ollama) == [[1, 2, 3, 4], again]
    assert "dragon" not in str(saved(mill))


@pytest.mark.parametrize(
    "answer", [lambda request: FILLER, lambda request: request["messages"][-1]["content"]]
)
def test_after_one_more_try_the_beat_sheet_stands(mill, fake_ollama, answer):
    fake_ollama.answer = answer
    result = narrate(mill, fake_ollama, "--words", 50)
    assert result.exit_code == 1
    assert asked(fake_ollama) == [[1, 2, 3, 4], [1], [2], [3], [4]]
    assert "Wenna confronts Piran Rowe." in result.stdout
    assert "nothing was saved" in result.stderr
    assert saved(mill) == []


@pytest.mark.parametrize("fault", FAULTS)
def test_a_fault_leaves_earlier_prose_as_it_was(mill, fake_ollama, fault):
    shutil.copy(FIXTURES / f"{PINNED}.prose.json", mill.root / "simulations")
    before = saved(mill)
    fake_ollama.answer = lambda request: FAULTS[fault]
    assert (
        narrate(mill, fake_ollama, "--timeout", 0.2 if FAULTS[fault] in (HANG, TRICKLE) else 30).exit_code
        == 1
    )
    assert saved(mill) == before


def test_a_wrong_id_model_or_server_is_explained(mill, fake_ollama, dead_host):
    for options, message in (
        (("--arc", "mill-wena"), "Did you mean “mill-wenna”?"),
        (("--arc", "mill-selection"), "Pin those events first"),
        (("--model", "absent"), "ollama pull absent"),
        (("--host", dead_host), "ollama serve"),
    ):
        result = narrate(mill, fake_ollama, *options)
        assert result.exit_code == 2
        assert message in result.stderr
    assert fake_ollama.chats == []


def test_a_real_model_either_tells_every_beat_or_nothing_is_saved(mill, real_ollama):
    result = narrate(mill, real_ollama, "--words", 30, "--json")
    outcome = json.loads(result.stdout)
    untold = [number for number, beat in enumerate(outcome["beats"], 1) if not beat["paragraphs"]]
    assert len(untold) < len(outcome["beats"])
    assert outcome["missing"] == untold
    assert result.exit_code == bool(untold)
    assert [prose["beats"] for prose in saved(mill)] == ([] if untold else [outcome["beats"]])
