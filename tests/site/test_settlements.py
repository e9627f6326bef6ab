"""The Review page's order, and the lines that it offers for the canon file."""

import html
import re

import pytest

from comparisons import findings

STORY = {
    "1": "Odo had grey eyes. Edda had black hair. Ivo was twenty years old.",
    "2": 'Odo had brown eyes. Edda had red hair. "Ivo is forty years old," she said.',
}


@pytest.fixture
def review(site):
    for name, text in STORY.items():
        site.write(f"story/{name}.md", text)
    return site


def test_the_doubtful_findings_are_folded_away_after_the_sure_ones(review):
    sure, doubtful = review.build().html("review").rsplit("Less sure", 1)
    assert ("brown eyes" in sure, "red hair" in sure, "forty" in sure) == (True, True, False)
    assert re.search(r"<details[^>]*><summary>Contradictions \(1\).*forty", doubtful, re.S)


@pytest.mark.parametrize("canon", ["", "intended:\n", "intended: []\nignore: []\n"])
def test_every_entry_can_be_pasted_at_the_end_of_the_file_that_is_named(review, canon):
    review.write("canon.yml", canon)
    page = review.build().html("review")
    entries = [html.unescape(text) for text in re.findall(r'<pre class="sb-lines">(.*?)</pre>', page, re.S)]
    assert (len(entries), page.count("at the end of <code>canon.yml</code>")) == (3, 3)
    review.write("canon.yml", canon + "\n".join(entries))
    assert review.json("check")["findings"] == []


def test_a_repeated_section_adds_to_a_name_and_keeps_its_lines(review):
    names = "names:\n  Odo: {aliases: Edda}\nignore: []\nnames:\n  Odo:\n    aliases: [Ivo, Nobody]\n"
    review.write("canon.yml", names)
    assert [name["aliases"] for name in review.json("inspect")["names"]] == [["Edda", "Ivo", "Nobody"]]
    assert [finding["line"] for finding in findings(review, "canon-unmatched")] == [6]
