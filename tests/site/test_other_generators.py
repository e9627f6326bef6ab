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
