"""The README's and the manual's examples, held against the product."""

import re
import shlex

import click
import pytest

from sites import EXAMPLE, REPOSITORY
from storybible.cli.main import COMMANDS, main
from storybible.cli.schema import MODELS
from storybible.settings import Options

MANUAL = REPOSITORY / "site_src/manual"
README = REPOSITORY / "README.md"


def blocks(page, language):
    return re.findall(rf"^```{language}\n(.*?)^```", page.read_text(encoding="utf-8"), re.M | re.S)


COMMAND_LINES = sorted(
    {
        line.split(" > ")[0]
        for page in (README, *MANUAL.glob("*.md"))
        for block in blocks(page, "(?:sh|console|bash)")
        for line in re.findall(r"^(?:\$ )?storybible (.*)", block.replace("\\\n", ""), re.M)
    }
)


@pytest.mark.parametrize("line", COMMAND_LINES)
def test_a_command_is_spelt_as_the_program_takes_it(line, monkeypatch):
    monkeypatch.chdir(REPOSITORY)
    name, *arguments = shlex.split(line, comments=True)
    context = main.get_command(click.Context(main), name).make_context(name, arguments)
    assert context.args == []
    assert all((REPOSITORY / word).exists() for word in arguments if word.startswith("example/"))


@pytest.mark.parametrize("canon", blocks(MANUAL / "canon.md", "yaml"), ids=lambda text: text.split(":")[0])
def test_a_canon_example_matches_the_example_story(site, canon):
    site.configure(**EXAMPLE | {"canon": site.write("canon.yml", canon)})
    assert [f["message"] for f in site.json("check")["findings"] if f["code"] == "canon-unmatched"] == []


def test_the_embeds_build(site):
    site.write("docs/index.md", "\n".join(blocks(MANUAL / "publishing.md", "markdown")))
    home = (site.build(**EXAMPLE).out / "index.html").read_text(encoding="utf-8")
    assert all(
        part in home for part in ("characters/osric", 'class="sb-card"', 'class="sb-chart', "sb-beats")
    )


def test_the_reference_lists_every_setting_and_command():
    listed = re.findall(r"^\| `([\w-]+)", (MANUAL / "reference.md").read_text(encoding="utf-8"), re.M)
    assert listed == [*Options.model_fields, *COMMANDS]


def test_the_readme_and_the_menu_list_every_page():
    for index in (README, REPOSITORY / "mkdocs.yml"):
        listed = set(re.findall(r"manual/([\w-]+\.md)", index.read_text(encoding="utf-8")))
        assert listed == {page.name for page in MANUAL.glob("*.md")}


@pytest.mark.parametrize("name", MODELS)
def test_a_published_schema_is_current(site, name):
    published = (MANUAL / f"schemas/{name}.json").read_text(encoding="utf-8")
    assert published == site.run("schema", name).stdout, "Run `make schemas`."
