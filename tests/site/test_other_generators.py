import subprocess
import sys

import pytest

import small_story
from sites import EXAMPLE


@pytest.mark.parametrize("generator", ["zensical", "mkdocs"])
def test_the_export_builds_without_the_plugin(site, generator):
    site.configure(**EXAMPLE)
    assert site.run("export", "plain").exit_code == 0
    site.write("mkdocs.yml", "site_name: Plain\ndocs_dir: plain\nnav: [index.md, bible/index.md]\n")
    subprocess.run([sys.executable, "-m", generator, "build", "--strict"], check=True, capture_output=True)
    assert "apprentice ice warden" in site.text("passages/the-bell-house")
    assert "story-bible.css" in site.html("passages/the-bell-house")
    assert site.broken_links() == []


def test_the_plugin_runs_on_properdocs(site):
    small_story.write(site).configure()
    (site.root / "mkdocs.yml").rename("properdocs.yml")
    subprocess.run([sys.executable, "-m", "properdocs", "build", "--strict"], check=True, capture_output=True)
    assert "Wenna is a beekeeper." in site.text("characters/wenna")
    assert "bible/characters/" in (site.out / "index.html").read_text()
    assert site.broken_links() == []


def test_an_export_replaces_nothing_of_the_authors(site):
    mine = small_story.write(site).write("out/bible/index.md", "Mine")
    result = site.run("export", "out")
    assert result.exit_code == 2
    assert "out/bible/index.md" in result.stderr
    assert [path.read_text() for path in mine.parent.rglob("*")] == ["Mine"]


def test_a_second_export_stops_at_a_page_that_has_been_edited(site):
    small_story.write(site).configure()
    site.run("export", "out")
    page = site.root / "out/bible/passages/axe/index.md"
    page.write_bytes(page.read_bytes().replace(b"\n", b"\r\n"))
    site.write("story/main.twee", small_story.TWEE.replace("one blow", "two blows"))
    assert (site.run("export", "out").exit_code, "two blows" in page.read_text()) == (0, True)
    page.write_text("My own words")
    for story in (small_story.TWEE, ":: Start\nThere is no axe any more."):
        site.write("story/main.twee", story)
        assert "axe/index.md: This has been edited" in site.run("export", "out").stderr
        assert page.read_text() == "My own words"
    assert (site.run("export", "out", "--force").exit_code, page.exists()) == (0, False)


def test_pages_of_the_first_releases_export_are_kept_when_they_are_replaced(site):
    small_story.write(site).write("out/bible/index.md", "Perhaps my own words")
    site.write("out/.story-bible-export", "bible/index.md\n")
    result = site.run("export", "out")
    assert (result.exit_code, ".story-bible-replaced" in result.stderr) == (0, True)
    assert (site.root / "out/.story-bible-replaced/bible/index.md").read_text() == "Perhaps my own words"
    assert site.run("export", "out").stderr == ""
