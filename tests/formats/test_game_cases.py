"""Small games, each of which stands for a kind of fault that authors have reported to their tools' makers."""

import json
from collections import Counter
from pathlib import Path

import pytest

CASES = json.loads((Path(__file__).parent / "game_cases.json").read_text(encoding="utf-8"))


@pytest.mark.parametrize("case", CASES, ids=lambda case: case["name"])
def test_a_game(site, case):
    for name, text in case["files"].items():
        site.write(f"story/{name}", text)
    report = site.json("inspect")
    codes = Counter(finding["code"] for finding in report["findings"])
    assert codes.keys() >= {*case.get("present", ())}
    assert codes.keys().isdisjoint(case.get("absent", ()))
    counts = {passage["name"]: passage["words"] for passage in report["passages"]}
    found = {
        "counts": {code: codes[code] for code in case.get("counts", ())},
        "endings": report["endings"],
        "names": sorted(name["name"] for name in report["names"]),
        "words": {name: counts[name] for name in case.get("words", ())},
    }
    assert {key: found[key] for key in found if key in case} == {
        key: case[key] for key in found if key in case
    }
    if "says" in case:
        assert case["says"] in " ".join(finding["message"] for finding in report["findings"])
    for passage, right in case.get("reach", {}).items():
        answer = site.json("reach", passage)
        assert {key: answer.get(key) for key in right} == right


def answers(site, name, text):
    site.write(f"story/{name}", text)
    return site.json("reach", "Goal")


def twee(format, start, script=""):
    data = json.dumps({"format": format, "start": "Start"})
    return f":: StoryData\n{data}\n:: Code [script]\n{script}\n:: Start\n{start}\n:: Goal\nThe End\n:: Lane\nThe End\n"


@pytest.mark.parametrize(
    "script",
    [
        "const S = window.SugarCube; $(document).on('keyup', () => S.Engine.play('Goal'));",
        "const E = Engine; $(document).on('keyup', () => E.play('Goal'));",
        "const { play } = Engine; $(document).on('keyup', () => play('Goal'));",
        "const go = Engine.play; $(document).on('keyup', () => go('Goal'));",
        "new Router({ engine: Engine });",
        "$(document).on('keyup', () => (window.Engine || other).play('Goal'));",
        "$(document).on('keyup', () => { parent.frames[0].api().State.variables.key = true });",
    ],
)
def test_a_script_that_has_hold_of_the_engine_rules_nothing_out(site, script):
    story = twee("SugarCube", "<<if $key>>[[Goal]]<</if>> [[Lane]]", script)
    assert answers(site, "story.twee", story)["reachable"] == "unknown"


@pytest.mark.parametrize(
    "test", ["Engine", "typeof Engine !== 'undefined'", "window.SugarCube && SugarCube.Engine"]
)
def test_a_script_that_only_looks_for_the_engine_changes_nothing(site, test):
    story = twee("SugarCube", "<<if $key>>[[Goal]]<</if>> [[Lane]]", f"if ({test}) console.log('ready');")
    assert answers(site, "story.twee", story)["reachable"] == "no"


@pytest.mark.parametrize(
    ("handler", "right"),
    [
        ("new Wikifier(this.output, this.payload[0].contents)", "yes"),
        ("setTimeout(() => $(this.output).wiki(this.payload[0].contents), 9)", "yes"),
        ("if (navigator.onLine) $(this.output).wiki(this.payload[0].contents)", "unknown"),
        ("$.wiki(this.payload[0].contents)", "unknown"),
    ],
)
def test_a_wrapper_macro_shows_its_body_only_if_it_is_seen_to(site, handler, right):
    script = f"Macro.add('wrap', {{ tags: null, handler() {{ {handler} }} }});"
    story = twee("SugarCube", "<<wrap>>[[Goal]]<</wrap>> [[Lane]]", script)
    assert answers(site, "story.twee", story)["reachable"] == right


@pytest.mark.parametrize(
    ("test", "right"),
    [("is > 4", "yes"), ("is not > 4", "no"), ("is  not <= 4", "yes"), ("is > 1 and is < 5", "no")],
)
def test_harlowe_takes_is_before_an_inequality(site, test, right):
    story = twee("Harlowe", f"(set: $n to 5)(if: $n {test})[ [[Goal]] ] [[Lane]]")
    assert answers(site, "story.twee", story)["reachable"] == right


def test_a_walkthrough_says_what_to_type(site):
    test = '<<if ["ebb", "flow"].includes($word.trim())>><<goto "Goal">><</if>>'
    start = f'<<textbox "$word" "">><<link "Go">>{test}<</link>>'
    steps = answers(site, "story.twee", twee("SugarCube", start))["walkthrough"]
    assert [step["choice"] for step in steps] == ["type: ebb", "Go", None]
    assert "In “Start”, type “ebb”." in site.run("reach", "Goal").stdout


def test_an_ink_variable_keeps_its_underscore_for_the_author(site):
    answers(site, "story.ink", "VAR _hp = 3\n-> Goal\n== Goal\n{_hp} left. -> END\n")
    assert [each["name"] for each in site.json("inspect")["variables"]] == ["_hp"]
    assert site.json("reach", "Goal", "--where", "_hp > 3")["reachable"] == "no"


def test_a_loop_that_counts_its_way_out_does_not_hang(site):
    answers(
        site,
        "story.ink",
        "VAR n = 0\n-> tick\n== tick\n~ n++\n{n < 40: -> tick}\n-> Goal\n== Goal\nOut. -> END",
    )
    assert site.json("inspect")["findings"] == []


@pytest.mark.parametrize(("between", "right"), [("    ", "yes"), ("    // Aside", "yes"), ("", "no")])
def test_only_a_line_with_less_indentation_ends_a_yarn_option(site, between, right):
    start = f"-> North\n    Odile: Cold.\n{between}\n    <<stop>>\n-> South\n    <<jump Goal>>"
    story = f"title: Start\n---\n{start}\n===\ntitle: Goal\n---\nOdile: Sun.\n===\n"
    assert answers(site, "story.yarn", story)["reachable"] == right


def test_a_loop_that_the_author_lists_as_an_ending_is_no_hang(site):
    site.write("story/story.ink", "-> clock\n== clock\nIt ticks.\n-> clock\n")
    site.write("canon.yml", "endings: [clock]")
    assert site.json("inspect")["findings"] == []


@pytest.mark.parametrize(("command", "severity"), [("", "major"), ("<<fade>>", "minor")])
def test_a_loop_is_reported_once_whether_or_not_a_game_could_break_it_off(site, command, severity):
    nodes = (("Start", "Tick"), ("Tick", "Tock"), ("Tock", "Tick"))
    site.write(
        "story/story.yarn",
        "".join(f"title: {a}\n---\nOdile: Hm.\n{command}\n<<jump {b}>>\n===\n" for a, b in nodes),
    )
    findings = site.json("inspect")["findings"]
    assert [(each["code"], each["severity"]) for each in findings] == [("no-way-out", severity)]
