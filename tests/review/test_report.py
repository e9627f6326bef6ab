import html
import re

import pytest
from hypothesis import example, given
from hypothesis import strategies as st
from markdown_it import MarkdownIt

from comparisons import commit, tell
from sites import HOSTILE
from storybible.project import load_sound_project
from storybible.review.findings import all_findings
from storybible.review.report import inert, markdown_report
from storybible.settings import read_settings

GREY, BROWN = "Odo had grey eyes.", "Odo's eyes were brown."
GITHUB_LIMIT = 65_536
COMMONMARK = MarkdownIt().enable(["table", "strikethrough"])
LIVE_ON_GITHUB = re.compile(r"@\w|#\d|://|www\.|:\w+:|GH-\d")


def report(site, *options):
    assert site.run("check", "--report", "report.md", *options).exit_code == 0
    return (site.root / "report.md").read_text(encoding="utf-8")


def test_the_report_has_structure_consistency_and_changes(site):
    tell(site, f"{GREY} [[Lost]]", "Odo slept. [[Mended]]")
    commit(site)
    tell(site, f"Rain.\n{GREY} [[Lost]]", f"{BROWN} He waved to Marrec.")
    headline, structure, consistency, changes = report(site).split("\n### ")
    assert "1 is new. 1 earlier finding has gone." in headline
    assert re.search(r"- \*\*(Major|Critical):\*\* .*“Lost”.*\(story/story.twee:6\)", structure)
    for shown in ("**New, major:**", GREY, BROWN, "Start → First → Second", "Checked by rules alone"):
        assert shown in consistency
    assert "- Marrec (character)" in changes


def test_since_names_the_revision(site):
    tell(site, GREY, GREY)
    commit(site)
    tell(site, GREY, "Odo waved to Marrec.")
    commit(site)
    assert "Marrec" not in report(site)
    assert "Marrec" in report(site, "--since", "HEAD~1")
    assert site.run("check", "--report", "other.md", "--since", "nowhere").exit_code == 2
    assert site.run("check", "--since", "HEAD").exit_code == 2


def test_without_git_the_report_says_that_nothing_was_compared(site):
    tell(site, GREY, GREY)
    assert "Not compared." in report(site)


def test_places_link_to_the_repositorys_files(site):
    site.write("story/a (1).twee", ":: Start\n[[Lost]]")
    project = load_sound_project(read_settings(site.root))
    text = markdown_report(project, all_findings(project), "", files_url="https://example.org/blob/1")
    assert 'href="https://example.org/blob/1/story/a%20%281%29.twee?plain=1#L2"' in COMMONMARK.render(text)


@pytest.mark.parametrize("padding", ["", "語" * 400, "<" * 400])
def test_a_flood_fits_in_a_comment_and_keeps_its_counts(site, padding):
    site.write("README.md", "Soon.")
    commit(site)
    passages = (f":: Lost {n} {padding}\n[[Gone {n} {padding}]] (set: $v{n} to 1)" for n in range(300))
    site.write("story/a.twee", ":: Start\nHello.\n\n" + "\n\n".join(passages))
    text = report(site)
    assert len(text.encode()) < GITHUB_LIMIT
    assert "Broken links (300)" in text
    assert "New passages (301)" in text
    assert "not shown here" in text
    assert text.count("<details>") == text.count("</details>") > 0


@given(
    st.lists(st.sampled_from([*"\\`*_[]()<>&#|~$@!:-+=.1a \n", "www", "http://", "GH-", "&#64;"])).map(
        "".join
    )
)
@example(HOSTILE)
@example("@octocat @org/team #12 GH-3 https://example.org www.example.org a@example.org :tada:")
def test_inert_text_reads_as_typed_and_does_nothing(text):
    rendered = COMMONMARK.render(f"- {inert(text)}")
    inside = rendered.removeprefix("<ul>\n<li>").removesuffix("</li>\n</ul>\n")
    assert "<" not in inside
    assert not LIVE_ON_GITHUB.search(html.unescape(inside))
    assert "".join(html.unescape(inside).replace("\u200b", "").split()) == "".join(text.split())


def test_story_text_is_inert_wherever_the_report_shows_it(site):
    site.write("README.md", "Soon.")
    commit(site)
    loud = "@octocat #1 https://example.org"
    shape = f":: Start\n{{}}\n[[{loud}]] [[@gone]]\n\n:: {loud}\n{{}}"
    site.write("story/@file.twee", shape.format(f"Odo had grey eyes, {loud}.", BROWN))
    text = report(site)
    assert text.count("octocat") >= 4
    assert not LIVE_ON_GITHUB.search(html.unescape(COMMONMARK.render(text)))


def test_annotations_are_one_escaped_line_each_with_paths_from_the_repositorys_top(site, monkeypatch):
    site.write("story/a, b.twee", f":: Start\nOdo had grey eyes, 100%0A::error::x.\n{BROWN}")
    commit(site)
    monkeypatch.chdir(site.root / "story")
    output = site.run("check", "--story", ".", "--annotations").stdout
    [line] = [line for line in output.splitlines() if line.lstrip().startswith("::")]
    assert line.startswith("::warning file=story/a%2C b.twee,line=3,title=Contradictions::")
    assert "%0A“Odo had grey eyes, 100%250A::error::x.” (Start)%0A" in line
