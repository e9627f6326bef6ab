import re
import shutil
import subprocess

import jsonschema
import pytest
import yaml
from mkdocs.commands.build import build
from mkdocs.config import load_config

from sites import REPOSITORY
from small_story import TWEE
from storybible.cli.main import COMMANDS


def build_as_written(site):
    build(load_config(str(site.root / "mkdocs.yml"), strict=True))


@pytest.mark.parametrize("place", ["My Story.twee", "src/parts/one.tw", "docs/story.twee"])
def test_a_folder_with_only_a_story_becomes_a_site(site, place):
    site.write(place, TWEE)
    assert "mkdocs serve" in site.run("init").stdout
    site.write(place.replace(".tw", "-later.tw"), ":: Later\nWritten afterwards.")
    build_as_written(site)
    assert "The Orchard" in site.text()
    assert "Written afterwards" in site.text("passages/later")
    assert site.broken_links() == []


@pytest.mark.parametrize(
    "mine", [["site/story.twee", "site/map.png"], ["tale.twee", "Site/notes.html", "built-site/sitemap.xml"]]
)
def test_a_build_is_never_aimed_at_a_folder_of_the_authors(site, mine):
    files = [site.write(name, TWEE if name.endswith(".twee") else "mine") for name in mine]
    site.run("init")
    built = yaml.load((site.root / "mkdocs.yml").read_text(), yaml.BaseLoader)["site_dir"]
    assert built.casefold() not in {path.name.casefold() for path in site.root.iterdir()}
    build_as_written(site)
    build_as_written(site)
    assert all(file.exists() for file in files)
    assert (site.root / built / "bible/passages/axe/index.html").exists()
    assert (site.root / ".gitignore").read_text().startswith(f"/{built}/\n")


def test_chapters_are_found_in_order_without_the_readme(site):
    for name in ("README.md", "10.md", "2.md"):
        site.write(name, f"Text of {name}")
    site.run("init")
    assert [passage["name"] for passage in site.json("inspect")["passages"]] == ["2", "10"]


@pytest.mark.parametrize("name", ["cellar-crawl", "baloney-detectives", "cloak-of-darkness"])
def test_real_stories_become_sites(site, corpus, name):
    shutil.copytree(corpus / "stories" / name, "book", copy_function=shutil.copyfile)
    (site.root / "book").chmod(0o755)
    site.root, site.out = site.root / "book", site.root / "book/site"
    assert site.run("init", "book").exit_code == 0
    build_as_written(site)
    assert len(list((site.out / "bible/passages").iterdir())) > 10
    assert site.broken_links() == []


def test_nothing_is_overwritten(site):
    site.write("story.twee", TWEE)
    mine = [site.write(name, "# mine\n") for name in ("canon.yml", "docs/index.md", "requirements.txt")]
    assert "canon.yml" in site.json("init")["kept"]
    assert {path.read_text() for path in mine} == {"# mine\n"}
    assert site.json("init")["written"] == []


def test_an_existing_site_is_told_what_to_add(site):
    site.write("tale/story.twee", TWEE)
    config = site.write("mkdocs.yml", "site_name: Mine\n")
    site.write("docs/index.md", "# Mine")
    advice = site.run("init").stdout
    assert sorted(path.name for path in site.root.iterdir()) == ["docs", "mkdocs.yml", "tale"]
    config.write_text(
        config.read_text() + re.search(r"^plugins:.*?\n\n", advice, re.DOTALL | re.MULTILINE)[0]
    )
    build_as_written(site)
    assert "The Orchard" in site.text()


def test_a_folder_with_no_story_is_refused(site):
    result = site.run("init")
    assert (result.exit_code, list(site.root.iterdir())) == (2, [])
    assert "no story" in result.stderr


def test_the_canon_files_examples_are_valid(site):
    site.write("story.twee", TWEE)
    site.run("init")
    examples = re.sub(r"^#(?=\w|  )", "", (site.root / "canon.yml").read_text(), flags=re.MULTILINE)
    schema = site.run("schema", "canon").stdout
    jsonschema.validate(yaml.safe_load(examples), yaml.safe_load(schema))
    assert yaml.safe_load(examples).keys() == yaml.safe_load(schema)["properties"].keys()
    site.write("canon.yml", examples)
    assert site.run("inspect").exit_code == 0


def test_every_workflow_passes_actionlint():
    if not shutil.which("actionlint"):
        pytest.skip("actionlint is not installed")
    workflows = [*REPOSITORY.glob(".github/workflows/*"), *REPOSITORY.glob("templates/workflows/*")]
    result = subprocess.run(["actionlint", *workflows], capture_output=True, text=True, check=False)
    assert (result.returncode, result.stdout) == (0, "")


def test_this_repository_runs_the_workflows_that_authors_get():
    ours, theirs = (
        {file.name: file.read_text() for file in REPOSITORY.glob(f"{folder}/workflows/story-bible-*")}
        for folder in (".github", "templates")
    )
    assert ours == theirs != {}


@pytest.mark.parametrize("command", COMMANDS)
def test_every_listed_command_exists(site, command):
    assert command in site.run("--help").stdout
    assert site.run(command, "--help").exit_code == 0
