"""The canon lines that the Review page offers."""

import html
import re

import pytest

from storybible.findings.model import Finding

FAULTY = """\
:: Start [day:3]
(set: $mood to "grim")(set: $key to false)
Wenna's eyes were grey. "Go," said Wenna. Wenna left. "Wait," said Wennna.
[[Go->The `ending` of it]] [[Nowhere]] [[Vault]] [[Maze]]

:: The `ending` of it [day:1]
Wenna's eyes were brown. [[Lost `ending` page]]

:: Vault
(if: $key)[[[Out->Start]]]

:: Maze
[[Hedge]]

:: Hedge
[[Maze]]

:: Attic "one"
Nobody comes here.
"""


def offers(site):
    findings = site.html("review").split('<li class="sb-finding')[1:]
    return [
        [html.unescape(lines) for lines in re.findall('sb-lines">(.*?)</pre>', each)] for each in findings
    ]


def test_each_offer_settles_its_finding(site):
    site.write("story/main.twee", FAULTY)
    before = site.json("check")["findings"]
    assert {
        "conflict",
        "name-typo",
        "broken-link",
        "unreachable",
        "variable-never-read",
        "time-runs-backwards",
    } <= {finding["code"] for finding in before}
    found = offers(site.build())
    assert len(found) == len(before)
    assert all(found)
    for lines in (lines for ways in found for lines in ways):
        site.write("canon.yml", lines)
        after = site.json("check")["findings"]
        assert [f for f in before if f not in after], lines
        assert "canon-unmatched" not in {finding["code"] for finding in after}, lines


def test_a_spent_entry_is_reported(site):
    site.write("story/main.twee", FAULTY)
    site.write("canon.yml", "accepted:\n  - finding: broken-link\n    about: Gone\n")
    site.build()
    assert "No “broken-link” finding is like the one that you accept." in site.text("review")


def test_an_accepted_passage_is_matched_whatever_its_capitals(site):
    site.write("story/main.twee", ":: Start\nOn. [[Gone]] [[Home]]\n\n:: Home\nThe end.\n")
    site.write("canon.yml", "accepted:\n  - finding: Broken-Link\n    passage: start\n")
    assert site.json("check")["findings"] == []


def test_backticks_in_a_name_stay_text(site):
    site.write("story/main.twee", FAULTY)
    assert all(
        name in site.build().text("review") for name in ("“The `ending` of it”", "“Lost `ending` page”")
    )
    assert "<code>starts:</code>" in site.html("review")


ALIKE = """\
:: Start
(set: $key to 1)(set: $key_found to 1) [[Cellar]] [[Cellar Door]] [[Home]]

:: Home
The end.
"""
ALL_FOUR = {"$key", "$key_found", "Cellar", "Cellar Door"}


def subjects_left(site):
    return {finding["subjects"][0] for finding in site.json("check")["findings"]}


@pytest.mark.parametrize("key", ["subject", "about"])  # The released Review page wrote `about`.
@pytest.mark.parametrize(
    ("code", "subject"),
    [
        ("variable-never-read", "$key"),
        ("variable-never-read", "$key_found"),
        ("broken-link", "Cellar"),
        ("broken-link", "Cellar Door"),
    ],
)
def test_accepting_a_subject_leaves_those_with_like_names(site, key, code, subject):
    site.write("story/main.twee", ALIKE)
    site.write("canon.yml", f"accepted:\n  - finding: {code}\n    passage: Start\n    {key}: {subject}\n")
    assert subjects_left(site) == ALL_FOUR - {subject}


@pytest.mark.parametrize("key", ["subject", "about"])
def test_an_accepted_subject_survives_a_rewording(site, monkeypatch, key):
    site.write("story/main.twee", ALIKE)
    site.write("canon.yml", f"accepted:\n  - finding: broken-link\n    {key}: Cellar\n")
    monkeypatch.setattr(Finding, "message", "Something is wrong.")
    assert subjects_left(site) == ALL_FOUR - {"Cellar"}


def test_about_still_matches_other_words_of_the_message(site):
    site.write("story/main.twee", ALIKE)
    site.write("canon.yml", "accepted:\n  - finding: broken-link\n    about: door\n")
    assert subjects_left(site) == ALL_FOUR - {"Cellar Door"}
