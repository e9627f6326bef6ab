import json

import pytest

from comparisons import CACHE, tell
from sites import HOSTILE, REPOSITORY

GREY, BROWN = "Odo had grey eyes.", "Odo's eyes were brown."


def test_the_terminal_shows_place_quotes_and_route(site):
    tell(site, GREY, BROWN)
    result = site.run("check")
    assert result.exit_code == 0
    for shown in (
        "story/story.twee:10: major:",
        GREY,
        BROWN,
        "Start → First → Second",
        "1 finding: 1 major.",
    ):
        assert shown in result.stdout


@pytest.mark.parametrize(
    ("severity", "exit_code"), [("minor", 1), ("MAJOR", 1), ("critical", 0), ("awful", 2)]
)
def test_fail_on_is_a_gate(site, severity, exit_code):
    tell(site, GREY, BROWN)
    assert site.run("check", "--fail-on", severity).exit_code == exit_code


def test_a_sound_story_passes_the_strictest_gate(site):
    tell(site, GREY, GREY)
    result = site.run("check", "--fail-on", "minor")
    assert (result.exit_code, result.stdout) == (0, "No findings.\n")


def test_findings_of_every_kind_come_worst_first(site):
    tell(
        site,
        f"{GREY} Kestrin ran. Kestrin hid. Kestrin ate. Kestrim sat.",
        f"{BROWN} [[Nowhere]]\n\n:: Lost\nAlone.",
    )
    found = site.json("check")["findings"]
    assert {finding["code"] for finding in found} == {"conflict", "broken-link", "name-typo", "unreachable"}
    ranks = [("critical", "major", "minor").index(finding["severity"]) for finding in found]
    assert ranks == sorted(ranks)


def test_no_story_and_a_damaged_cache_are_bad_input(site):
    assert site.run("check").exit_code == 2
    tell(site, GREY, BROWN)
    site.write(CACHE, "{")
    result = site.run("check")
    assert (result.exit_code, CACHE in result.stderr) == (2, True)


def test_a_report_and_annotations_leave_json_alone(site):
    tell(site, GREY, BROWN)
    result = site.run("check", "--json", "--annotations", "--report", "report.md")
    assert len(json.loads(result.stdout)["findings"]) == 1
    assert "file=story/story.twee,line=10" in result.stderr
    assert "grey eyes" in (site.root / "report.md").read_text(encoding="utf-8")


def test_story_text_cannot_steer_the_terminal(site):
    tell(site, "Odo had grey eyes, \x1b[2J ##[error]", BROWN)
    output = site.run("check").stdout
    assert "grey eyes" in output
    assert "\x1b" not in output
    assert "##[" not in output


def test_the_examples_planted_errors_are_on_its_review_page(site):
    page = site.build(story=REPOSITORY / "example/story").text("review")
    for shown in ("the colour of Osric Vane's eyes", "eyes were grey", "his brown eyes", "“Dagney” (once)"):
        assert shown in page
    eyes, death = [f for f in site.json("check")["findings"] if f["code"] == "conflict"]
    assert "Corwin Pike" in death["subjects"][0]
    for conflict in (eyes, death):
        assert {quote["passage"] for quote in conflict["quotes"]} <= set(conflict["route"])
        assert f"A route that shows it: {' → '.join(conflict['route'])}" in page
    assert "Choices: “Go down to the landing”, “Report to the reeve”" in site.run("check").stdout
    assert "eyes were grey" in site.text("conflicts")
    assert site.broken_links() == []


def test_quotes_stay_text_on_the_page(site):
    quote = "Odo had grey eyes, " + HOSTILE
    facts = [{"fact": HOSTILE, "evidence": [{"passage": HOSTILE, "quote": quote}]}]
    site.write(CACHE, {"passage_extractions": {}, "categorized_facts": {"conflicts": [{"facts": facts}]}})
    site.build()
    assert quote in site.text("conflicts")
    assert "<script>" not in site.html("conflicts")


def test_readers_get_neither_page(site):
    tell(site, GREY, BROWN)
    site.build(audience="reader")
    assert not (site.out / "bible/review").exists()
    assert not (site.out / "bible/conflicts").exists()


def test_a_flood_of_findings_leaves_the_page_small(site):
    site.write("story/a.twee", ":: Start\n" + "\n".join(f"[[Gone {n}]]" for n in range(500)))
    site.build()
    assert "to see the other 440" in site.text("review")
    assert len(site.html("review")) < 50_000


def test_a_sound_story_has_both_pages_and_they_say_so(site):
    tell(site, GREY, GREY)
    site.build()
    assert "No disagreements were found." in site.text("conflicts")
    assert "No findings." in site.text("review")


def test_a_command_in_a_message_is_shown_as_code(site):
    tell(site, GREY, GREY, types=("character_identity",) * 2)
    assert "<code>storybible extract</code>" in site.build().html("review")
