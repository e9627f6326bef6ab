"""No command writes over a file of the author's."""

import ast
import json
import shutil

import pytest

from runs import FIXTURES, OUTLINE
from sites import REPOSITORY
from word_files import docx, paragraph

COMMANDS = {
    "report": ("check", "--report"),
    "metrics": ("metrics", "simulations/mill.yml", "--out"),
    "simulate": ("simulate", FIXTURES / "world-v1.yml", "--ticks", 2, "--out"),
}


@pytest.fixture
def novel(site):
    site.write("01.md", "Maren walked to the harbour.")
    site.write("02.docx", docx(paragraph("Tobin rowed home.")))
    site.write("03.md", "")
    site.write("canon.yml", "version: 1")
    site.write("ideas.json", {"events": ["a flood"]})
    site.write("simulations/mill.yml", OUTLINE.read_text())
    (site.root / "link.json").symlink_to("01.md")
    site.configure(story=["*.md", "*.docx"])
    return site


def files(site):
    return {path: path.read_bytes() for path in site.root.rglob("*") if path.is_file()}


def chapters(site):
    return site.json("inspect")["default_route"]


@pytest.mark.parametrize("command", COMMANDS.values(), ids=COMMANDS)
@pytest.mark.parametrize(
    "name",
    [
        *("01.md", "02.docx", "03.md", "canon.yml", "mkdocs.yml", "ideas.json", "link.json", "docs/index.md"),
        *("simulations/mill.yml", "docs/../01.md"),
        *("story-bible-cache.json", "Canon.yaml", "04.docx", "notes.twee"),  # These are not there yet.
    ],
)
def test_a_result_is_saved_over_nothing_of_the_authors(novel, command, name):
    before = files(novel)
    result = novel.run(*command, name)
    assert (result.exit_code, "nothing was saved" in result.stderr) == (2, True)
    assert files(novel) == before


@pytest.mark.parametrize(
    ("command", "name"), list(zip(COMMANDS.values(), ("out/r.md", "r.json", "r.json"), strict=True))
)
def test_a_result_replaces_an_earlier_one_of_its_kind(novel, command, name):
    saved = novel.write(name, "")
    assert novel.run(*command, name).exit_code == 0
    first = saved.read_bytes()
    saved.write_bytes(first.replace(b"\n", b"\r\n"))
    assert (novel.run(*command, name).exit_code, saved.read_bytes()) == (0, first)


def test_a_simulators_own_payload_is_not_taken_for_ours(novel):
    novel.write("theirs.json", json.dumps(novel.json(*COMMANDS["metrics"][:2]), indent=2))
    assert novel.run(*COMMANDS["metrics"], "theirs.json").exit_code == 2


def test_a_report_that_the_author_has_written_in_is_kept(novel):
    novel.run("check", "--report", "04.md")
    report = novel.root / "04.md"
    report.write_text(edited := f"{report.read_text()}\nAsk my editor about this.\n")
    assert (novel.run("check", "--report", "04.md").exit_code, report.read_text()) == (2, edited)
    assert chapters(novel) == ["01", "02"]


@pytest.mark.parametrize("name", ["04.md", "Epilogue.md"])
def test_a_report_never_becomes_a_chapter(novel, name):
    for _ in range(2):
        assert novel.run("check", "--report", name).exit_code == 0
        assert chapters(novel) == ["01", "02"]
    novel.write(name, "## Story bible report\n\nAs an earlier release saved it.\n")
    assert chapters(novel) == ["01", "02"]
    assert novel.run("check", "--report", name).exit_code == 0


def test_prose_is_not_saved_over_another_file(site, fake_ollama):
    site.write("simulations/mill.yml", OUTLINE.read_text())
    shutil.copy(FIXTURES / "mill.arcs.yml", site.root / "simulations")
    mine = site.write("simulations/mill-pinned-high-water.prose.json", "My own telling.")
    result = site.run(
        "narrate", "simulations/mill.yml", "--arc", "mill-pinned-high-water", *fake_ollama.options
    )
    assert (result.exit_code, mine.read_text(), fake_ollama.chats) == (2, "My own telling.", [])


def test_an_export_into_the_storys_folder_adds_no_chapters(site):
    site.write("story/Arrival.md", "Maren walked to the harbour.")
    site.write("story/index.md", "Tobin rowed home.")
    assert site.run("export", "story").exit_code == 0
    assert chapters(site) == ["Arrival", "index"]


def test_only_the_guard_writes_where_an_authors_file_could_be():
    source = REPOSITORY / "generator/storybible"

    def writes(node):
        name = getattr(node.func, "attr", getattr(node.func, "id", ""))
        modes = [each.value for each in node.args[:2] if isinstance(each, ast.Constant)]
        is_opened = name == "open" and any(str(mode).startswith(("w", "a", "x")) for mode in modes)
        return is_opened or name in ("write_text", "write_bytes", "copyfile", "copytree", "move", "rmtree")

    writers = {
        file.relative_to(source).as_posix()
        for file in source.rglob("*.py")
        for node in ast.walk(ast.parse(file.read_text(encoding="utf-8")))
        if isinstance(node, ast.Call) and file.parent.name != "routes" and writes(node)
    }
    # The others append to our journal, fill a scratch folder, and edit the site that is being built.
    assert writers == {"files/guard.py", "cache/journal.py", "files/git.py", "site/reader_pages/search.py"}
