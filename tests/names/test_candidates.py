"""Doubtful and misspelt names, from the story to the site."""

import html
import re

import pytest

from comparisons import CACHE

STORY = ':: Start\n"Come in," said Kestrin. Kestrin sat. Kestrin went with Ombrey. "Thanks," said Kestrim.'


def cast(site):
    report = site.json("inspect")
    return [n["name"] for n in report["names"]], {
        c["name"]: c["misspelling_of"] for c in report["candidates"]
    }


@pytest.fixture(autouse=True)
def story(site):
    site.write("story/a.twee", STORY)


def test_they_are_listed_apart_from_the_cast(site):
    assert cast(site) == (["Kestrin"], {"Kestrim": "Kestrin", "Ombrey": None})
    assert "Ombrey: perhaps a character" in site.run("inspect").stdout
    site.build()
    listed, _, doubtful = site.text("characters").partition("Names to confirm")
    assert ("Ombrey" in listed, "Ombrey" in doubtful, "Kestrim" in listed + doubtful) == (False, True, False)
    assert "misspelling of Kestrin" in site.text("characters/kestrim")
    assert [entity["name"] for entity in site.bible()["entities"]] == ["Kestrin"]
    assert "characters/ombrey" not in (site.out / "search/search_index.json").read_text(encoding="utf-8")
    assert site.broken_links() == []


@pytest.mark.parametrize(("block", "names"), [(0, ["Kestrin", "Ombrey"]), (1, ["Kestrin"])])
def test_the_lines_on_a_candidates_page_settle_it(site, block, names):
    lines = re.findall(r"<pre><code>(.*?)</code>", site.build().html("characters/ombrey"), re.S)
    site.write("canon.yml", html.unescape(lines[block]))
    assert cast(site) == (names, {"Kestrim": "Kestrin"})


def test_two_spellings_that_are_intended_are_two_people(site):
    site.write("canon.yml", {"intended": [{"first": "Kestrin", "second": "Kestrim"}]})
    assert cast(site)[0] == ["Kestrim", "Kestrin"]


def test_a_models_reading_settles_a_doubt_and_a_misspelt_subject_is_refiled(site):
    fact = {"fact": "Kestrim is polite.", "subject": "Kestrim", "type": "character_identity"}
    entry = {"model": "test", "entities": [{"name": "Ombrey", "kind": "place"}], "facts": [fact]}
    site.write(CACHE, {"meta": {"format_version": 2}, "passage_extractions": {"Start": entry}})
    site.build()
    assert {e["name"]: e["kind"] for e in site.bible()["entities"]} == {
        "Kestrin": "character",
        "Ombrey": "place",
    }
    assert "Kestrim is polite." in site.text("characters/kestrin")


def test_readers_are_not_asked_to_confirm_names(site):
    site.build(audience="reader")
    assert "Ombrey" not in site.text("characters")
    assert not (site.out / "bible/characters/ombrey").exists()
