"""From the README's first command to a published site, in environments that hold nothing else."""

import os
import re
import shutil
import subprocess
import sys
from importlib.metadata import requires

import pytest
import yaml
from packaging.requirements import Requirement

import small_story
from comparisons import commit
from github_server import REPOSITORY as NAME
from github_server import TOKEN, FakeGitHub
from sites import REPOSITORY, Site
from storybible.files.git import git

ADDRESS = "https://git.example/owner/mkdocs-story-bible"
INSTALL = re.search(r"`(pip install \./[^`]+)`", (REPOSITORY / "README.md").read_text(encoding="utf-8"))[1]


def shell(command, folder, environment):
    done = subprocess.run(
        ["bash", "-ec", command], cwd=folder, env=environment, capture_output=True, text=True
    )
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout


def new_environment(folder, **variables):
    subprocess.run([sys.executable, "-m", "venv", folder], check=True)
    inherited = {name: value for name, value in os.environ.items() if not name.startswith("PYTHON")}
    # Compiling every dependency would double the time. Pip reads this switch backwards.
    return inherited | {
        "PATH": f"{folder / 'bin'}{os.pathsep}{os.defpath}",
        "PIP_NO_COMPILE": "0",
        **variables,
    }


def copy_of_this_project(folder):
    for name in filter(None, git(REPOSITORY, "ls-files", "-zco", "--exclude-standard").decode().split("\0")):
        if (REPOSITORY / name).is_file():
            (folder / name).parent.mkdir(parents=True, exist_ok=True)
            shutil.copyfile(REPOSITORY / name, folder / name)
    return folder


@pytest.mark.parametrize(("source", "within"), [("copy", "."), ("wheel", "my tale"), ("address", ".")])
def test_the_first_push_publishes(tmp_path, source, within):
    downloads = tmp_path / "downloads"
    project = copy_of_this_project(downloads / "mkdocs-story-bible")
    # Git is told to find the address in that folder.
    hosting = {
        "GIT_CONFIG_COUNT": "1",
        "GIT_CONFIG_KEY_0": f"url.{project.as_uri()}.insteadOf",
        "GIT_CONFIG_VALUE_0": ADDRESS,
    }
    at_home = new_environment(tmp_path / "tools", **hosting)
    if source == "address":
        git(project, "init")
        commit(Site(project))
    commands = {
        "copy": INSTALL,
        "wheel": "pip wheel --no-deps ./mkdocs-story-bible && pip install ./*.whl",
        "address": f"pip install git+{ADDRESS}",
    }
    shell(commands[source], downloads, at_home)
    if source != "address":
        shutil.rmtree(downloads)

    author = Site(tmp_path / "author")
    author.write(f"{within}/orchard.twee", small_story.TWEE)
    author.write(f"{within}/facts.json", small_story.cache())
    if source == "wheel":
        author.write(f"{within}/requirements.txt", "a-tool-of-the-authors-that-does-not-exist\n")
    git(author.root, "init")
    shell("storybible init", author.root / within, at_home)
    commit(author)
    shutil.rmtree(tmp_path / "tools")

    git(tmp_path, "clone", "author", "clone")
    clone, temporary = tmp_path / "clone", tmp_path / "temporary"
    assert bool(list(clone.rglob("*.whl"))) == (source != "address")
    runner = new_environment(
        tmp_path / "runner", RUNNER_TEMP=str(temporary), SITE_URL="https://a.example/b", **hosting
    )
    job = yaml.safe_load((clone / ".github/workflows/story-bible-pages.yml").read_text())["jobs"]["publish"]
    folder = clone / job.get("defaults", {}).get("run", {}).get("working-directory", ".")
    for step in (step for step in job["steps"] if "run" in step):
        shell(step["run"], folder, runner)
    site = Site(temporary)
    assert "Wenna is a beekeeper." in site.text("characters/wenna")
    assert "<svg" in site.html("map")
    assert site.broken_links() == []
    shutil.rmtree(tmp_path / "runner")


@pytest.mark.parametrize(("login", "may"), [("author", True), ("member", True), ("reader", False)])
def test_only_the_permission_decides_who_reaches_the_authors_runner(tmp_path, login, may):
    text = (REPOSITORY / "templates/workflows/story-bible-extract.yml").read_text()
    jobs, output = yaml.safe_load(text)["jobs"], tmp_path / "output"
    assert "author_association" not in text
    assert jobs["extract"]["if"] == "needs.permission.outputs.can_write == 'true'"
    output.touch()
    with FakeGitHub() as github:
        github.permissions["member"] = "write"
        given = {"API_URL": github.url, "REPOSITORY": NAME, "TOKEN": TOKEN, "OUTPUT": str(output)}
        environment = {f"GITHUB_{name}": value for name, value in given.items()} | {"LOGIN": login}
        shell(jobs["permission"]["steps"][0]["run"], tmp_path, environment | {"PATH": os.environ["PATH"]})
        github.shutdown()
    assert output.read_text() == "can_write=true\n" * may


def test_windows_on_arm_is_asked_for_nothing_that_needs_a_compiler():
    machine = {"sys_platform": "win32", "platform_machine": "ARM64", "extra": ""}
    needed = [
        each
        for each in map(Requirement, requires("mkdocs-story-bible"))
        if not each.marker or each.marker.evaluate(machine)
    ]
    versions = {each.name: str(each.specifier) for each in needed}
    assert ("pygraphviz" in versions, versions["sentencex"]) == (False, "==0.6.1")
