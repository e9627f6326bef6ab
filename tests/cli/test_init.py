import re
import shutil
import subprocess

import jsonschema
import pytest
import yaml
from mkdocs.commands.build import build
from mkdocs.config import load_config

from comparisons import commit
from sites import REPOSITORY
from small_story import TWEE, cache
from storybible.cli.main import COMMANDS
from storybible.files.git import git


def build_as_written(site):
    build(load_config(str(site.root / "mkdocs.yml"), strict=True))


@pytest.mark.parametrize("place", ["My Story.twee", "src/parts/one.tw", "docs/story.twee"])
def test_a_folder_with_only_a_story_becomes_a_site(site, place):
    site.write(place, TWEE.replace("[[Dawn]]", "[[Dawn]] [[Later]]"))
    assert "mkdocs serve" in site.run("init").stdout
    site.write(place.replace(".tw", "-later.tw"), ":: Later\nWritten afterwards. [[Morning]]")
    build_as_written(site)
    assert "The Orchard" in site.text()
    assert "3 words" in site.text("passages/later")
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


@pytest.mark.parametrize("mine", [b"*.bak", b"\xef\xbb\xbf# caf\xe9\r\n/site/\r\n"])
def test_our_lines_are_added_to_a_gitignore_that_is_there(site, mine):
    site.write("story.twee", TWEE)
    rules = site.write(".gitignore", mine)
    site.write("my [tools]/pyvenv.cfg", "home = /usr/bin")
    site.run("init")
    assert (rules.read_bytes().startswith(mine), site.json("init")["written"]) == (True, [])
    build_as_written(site)
    for name in ("bible-tools/pyvenv.cfg", "story-bible-cache.backup.json"):
        site.write(name, "")
    commit(site)
    committed = {name.partition("/")[0] for name in git(site.root, "ls-files").decode().splitlines()}
    ours = {".github", ".gitignore", ".story-bible", "canon.yml", "docs", "mkdocs.yml", "requirements.txt"}
    assert committed == {*ours, "story.twee"}


def test_a_gitignore_that_would_spoil_the_first_push_is_spoken_of(site):
    site.write("story.twee", TWEE)
    site.write(".gitignore", "*.txt")
    assert "Git ignores requirements.txt" in site.run("init").stdout
    unread = site.write(".gitignore", "*.bak".encode("utf-16"))
    assert "Save it as UTF-8" in site.run("init").stdout
    assert unread.read_bytes() == "*.bak".encode("utf-16")


def test_init_says_what_a_push_makes_public(site):
    site.write("story/main.twee", TWEE)
    assert re.search("GitHub Pages is public, even if .* short quotes", site.run("init").stdout)
    site.configure(audience="author")
    assert "publishes your whole text, spoilers" in site.json("init")["public"]


def test_a_cache_under_another_name_is_used_or_spoken_of(site):
    site.write("story.twee", TWEE)
    for name in ("data/facts.json", "data/facts.backup.json"):
        site.write(name, cache())
    assert "Its facts are in data/facts.json" in site.run("init").stdout
    build_as_written(site)
    assert "Wenna is a beekeeper." in site.text("characters/wenna")
    assert "will not read" not in site.run("init").stdout
    site.write("older.json", cache())
    assert "will not read the facts in older.json" in site.run("init").stdout


def test_workflows_go_to_the_top_of_the_repository(site):
    git(site.root, "init")
    for folder in ("one", "two"):
        site.write(f"{folder}/story.twee", TWEE)
    site.write("one/.github/workflows/story-bible-pages.yml", "Left by an earlier release")
    advice = " ".join(site.json("init", "one")["next"])
    assert ("GitHub reads only those at the top" in advice, "may not build" in advice) == (True, False)
    workflows = list(site.root.glob(".github/workflows/*"))
    jobs = [job for file in workflows for job in yaml.safe_load(file.read_text())["jobs"].values()]
    installing = [job["defaults"]["run"]["working-directory"] for job in jobs if "pip install" in str(job)]
    assert installing == ["one"] * 3
    assert "may not build this folder" in site.run("init", "two").stdout


def test_the_first_releases_empty_requirements_and_an_old_copy_are_renewed(site):
    site.write("story.twee", TWEE)
    placeholder = "# mkdocs-story-bible @ git+https://github.com/OWNER/mkdocs-story-bible\n"
    requirements = site.write("requirements.txt", f"# What GitHub installs to build the site.\n{placeholder}")
    site.write(".story-bible/mkdocs_story_bible-0.0.1-py3-none-any.whl", "An older release")
    site.run("init")
    [copy] = (site.root / ".story-bible").iterdir()
    assert requirements.read_text().splitlines()[1] == f"./.story-bible/{copy.name}"
    copy.write_text("The same version, from before an upgrade")
    assert site.json("init")["written"] == [f".story-bible/{copy.name}"]


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
@pytest.mark.parametrize(
    "line",
    [
        "MkDocs_Story_Bible @ git+https://git.example/mine",
        "git+https://git.example/mine#egg=mkdocs-story-bible",
        "-e ./tools/mkdocs-story-bible  # Our own",
    ],
)
def test_requirements_that_install_the_plugin_are_left_to_do_so(site, line, encoding):
    site.write("story.twee", TWEE)
    (site.root / "requirements.txt").write_bytes(f"{line}\r\npillow\r\n".encode(encoding))
    assert not [name for name in site.json("init")["written"] if name.endswith((".txt", ".whl"))]
    assert "make this the plugin's line" in site.run("init", "--copy").stdout


@pytest.mark.parametrize(
    "line",
    [
        "mkdocs-story-bible @ file:///home/author/mkdocs-story-bible",
        "-e /home/author/mkdocs-story-bible",
        "C:\\Tools\\mkdocs-story-bible",
        "../mkdocs-story-bible",
        "mkdocs-story-bible==0.1.0",
    ],
)
def test_a_requirement_that_works_only_on_this_computer_is_not_relied_on(site, line):
    site.write("story.twee", TWEE)
    site.write("requirements.txt", f"{line}\n")
    site.run("init")
    ours = site.root / "requirements-story-bible.txt"
    [copy] = (site.root / ".story-bible").iterdir()
    assert ours.read_text().splitlines()[1:] == [f"./.story-bible/{copy.name}"]
    assert f"-r {ours.name}" in (site.root / ".github/workflows/story-bible-pages.yml").read_text()
    ours.unlink()  # There is a site now, which may need the rest of the author's file.
    assert f"GitHub cannot install from it:\n   {line}" in site.run("init").stdout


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


def test_every_workflow_passes_actionlint(site):
    if not shutil.which("actionlint"):
        pytest.skip("actionlint is not installed")
    git(site.root, "init")
    site.run("init", site.write("my tale/story.twee", TWEE).parent)
    workflows = [*REPOSITORY.glob(".github/workflows/*"), *site.root.glob(".github/workflows/*")]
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
