import json
from collections import Counter
from pathlib import Path

import pytest

import small_story
from stories import rejoining_choices

CASES, CODE_CASES, PROSE_CASES = (
    json.loads((Path(__file__).parent / name).read_text(encoding="utf-8"))
    for name in ("inspect-cases.json", "code-cases.json", "prose-cases.json")
)


def inspect(site, twee, *options):
    return site.json("inspect", "--story", site.write("story.twee", twee), *options)


def by_code(report):
    return {finding["code"]: finding for finding in report["findings"]}


@pytest.mark.parametrize("case", CASES, ids=lambda case: case["name"])
def test_inputs_that_have_tripped_other_twine_tools(site, case):
    report = inspect(site, case["twee"], "--format", case["format"])
    passages = {passage["name"]: passage for passage in report["passages"]}
    found = {
        "links": [[name, link["target"]] for name, p in passages.items() for link in p["links"]],
        "passages": list(passages),
        "has_loops": report["has_loops"],
        "words": {name: passages[name]["words"] for name in case.get("words", ())},
    }
    expected = {key: case[key] for key in found if case.get(key) is not None}
    assert {key: found[key] for key in expected} == expected
    assert by_code(report).keys() >= set(case.get("present", ()))
    assert by_code(report).keys().isdisjoint(case.get("absent", ()))


@pytest.mark.parametrize("case", [*CODE_CASES, *PROSE_CASES], ids=lambda case: case["name"])
def test_state_endings_macros_names_and_the_dead(site, case):
    report = inspect(site, case["twee"], "--format", case["format"])
    codes = Counter(finding["code"] for finding in report["findings"])
    words = {passage["name"]: passage["words"] for passage in report["passages"]}
    found = {
        "endings": sorted(report["endings"]),
        "routes": report["routes"],
        "names": sorted(name["name"] for name in report["names"]),
        "counts": {code: codes[code] for code in case.get("counts", ())},
        "words": {name: words[name] for name in case.get("words", ())},
    }
    assert {key: found[key] for key in found if key in case} == {
        key: case[key] for key in found if key in case
    }
    assert codes.keys() >= set(case.get("present", ()))
    assert codes.keys().isdisjoint(case.get("absent", ()))
    every_name = (name["name"] for name in (*report["names"], *report["candidates"]))
    assert set(case.get("no_names", ())).isdisjoint(every_name)
    assert case.get("says", "") in " ".join(finding["message"] for finding in report["findings"])
    for passage, right in case.get("reach", {}).items():
        answer = site.json("reach", passage, "--story", "story.twee", "--format", case["format"])
        assert answer["reachable"] == right.get("reachable", "yes")
        assert "always_after" not in right or right["always_after"] in answer["always_after"]


def test_the_json_describes_the_story(site):
    report = inspect(site, small_story.TWEE)
    assert [report[key] for key in ("title", "start", "routes", "has_loops", "endings", "default_route")] == [
        *("The Orchard", "Start", "2", False),
        *(["Morning"], ["Start", "Axe", "Morning"]),
    ]
    assert report["passages"][0]["links"][0] == {
        "target": "Axe",
        "kind": "choice",
        "label": "Fetch the axe",
        "condition": None,
    }
    assert {name["name"]: name["passages"] for name in report["names"]}["Piran"] == ["Start", "Axe", "Door"]


def test_the_summary_reads_as_sentences(site):
    result = site.run("inspect", "--story", site.write("story.twee", small_story.TWEE))
    assert "5 passages, 5 reachable." in result.stdout
    assert "2 routes to 1 ending." in result.stdout
    assert "Piran: 3 passages" in result.stdout


def test_one_passage_with_what_the_reader_knows_there(site):
    small_story.write(site).configure(story="story")
    detail = site.json("inspect", "--passage", "Dawn")["passage"]
    assert (detail["routes"], detail["always_before"], detail["maybe_before"]) == ("1", ["Start", "Door"], [])
    every, some = site.run("inspect", "--passage", "Morning").stdout.split("Some readers have read")
    assert "Wenna is a beekeeper." in every
    assert "Piran kills the wolf." in some


def test_an_unknown_passage_is_bad_input_with_a_hint(site):
    result = site.run("inspect", "--story", site.write("s.twee", small_story.TWEE), "--passage", "Dwan")
    assert (result.exit_code, "Did you mean “Dawn”?" in result.stderr) == (2, True)


def test_faults_are_reported_with_their_lines_and_do_not_fail_the_command(site):
    twee = ":: Start\n(set: $lamp to 1)\n[[Cellr]] [[Pier]]\n:: Cellar\n(if: $rope)[Tied.]\n"
    twee += ":: Pier\n[[Inn]]\n:: Inn\n[[Pier]]"
    report = inspect(site, twee)
    assert {f["code"]: f["line"] for f in report["findings"]} == {
        "broken-link": 3,
        "unreachable": 4,
        "no-way-out": 6,
        "variable-never-read": 2,
        "variable-never-set": 5,
    }
    broken = by_code(report)["broken-link"]
    assert (broken["subjects"], "“Cellar”" in broken["message"]) == (["Cellr"], True)
    assert site.run("inspect", "--story", "story.twee").exit_code == 0


def test_default_tags_on_two_branches_are_reported(site):
    report = inspect(site, ":: Start\n[[A]] [[B]]\n:: A [default]\nOver.\n:: B [default]\nOver.")
    assert report["default_route"] == ["Start", "A"]
    assert by_code(report)["default-off-route"]["passage"] == "B"


def test_a_story_that_scripts_join_up_gets_no_figures_until_the_author_declares_the_links(site):
    site.write("story.twee", ":: Start\n<<goto setup.next()>>\n:: A\nOne.\n:: B\nTwo.")
    assert "for routes to be counted" in site.run("inspect", "--story", "story.twee").stdout
    site.write("canon.yml", {"version": 1, "links": {"Start": ["A", "B"]}})
    assert "2 routes to 2 endings" in site.run("inspect", "--story", "story.twee").stdout


def test_a_huge_count_is_exact_in_json_and_short_in_words(site):
    assert inspect(site, rejoining_choices(1000))["routes"] == str(2**1000)
    assert "about 1.1 × 10^301 routes" in site.run("inspect", "--story", "story.twee").stdout


@pytest.mark.parametrize("command", ["inspect", "pacing"])
def test_story_text_cannot_steer_the_terminal(site, command):
    site.write("s.twee", ":: Start\n[[Red\x1b[31m]] [[A\x1b]]\n:: A\x1b [tension:2]\nOver.")
    result = site.run(command, "--story", "s.twee")
    assert "A\\x1b" in result.stdout
    assert "\x1b" not in result.stdout


@pytest.mark.parametrize("command", ["inspect", "pacing"])
@pytest.mark.parametrize(
    "twee", [":: StoryInit\n<<set $a to 1>>", ":: Start", ":: Start [tension:3]\n[[Start]]"]
)
def test_a_story_that_has_hardly_begun(site, command, twee):
    assert site.run(command, "--story", site.write("s.twee", twee)).exit_code == 0


@pytest.mark.parametrize("folder", ["story", "allpaths"])
def test_the_novel(site, corpus, folder):
    report = site.json("inspect", "--story", corpus / "nanowrimo" / folder)
    assert (report["routes"], len(report["endings"])) == ("62", 35)
    assert len({name["name"]: name for name in report["names"]}["Nivek"]["passages"]) == 19
