"""The theme cache and the outline search index must not change what is built."""

import json
import os
import subprocess
import sys

import pytest

import small_story
from sites import EXAMPLE, HOSTILE
from storybible.plugin.search_index import OutlineSearchIndex
from storybible.plugin.theme_cache import TEMPLATE

FEATURES = ["navigation.tabs", "navigation.path", "navigation.footer", "navigation.prune", "toc.integrate"]


# Any `on_env` handler turns the theme cache off, and this one also puts Material's own index back.
NO_SHORTCUTS = """
from material.plugins.search.plugin import SearchIndex

def on_env(env, config, files):
    search = config.plugins["material/search"]
    search.search_index = SearchIndex(**search.config)
"""


def both_ways(site, mkdocs, **options):
    site.write("slow.py", NO_SHORTCUTS)
    for hooks in ([], ["slow.py"]):
        site.build(mkdocs=mkdocs | {"hooks": [*mkdocs.get("hooks", ()), *hooks]}, **options)
        files = {
            p.relative_to(site.out).as_posix(): p.read_bytes() for p in site.out.rglob("*") if p.is_file()
        }
        entries = json.loads(files.pop("search/search_index.json"))["docs"]
        yield files, [entry | {"text": "".join(entry["text"].split())} for entry in entries]


def assert_alike(quick, long):
    assert [name for name, _ in quick[0].items() ^ long[0].items()] == []
    assert quick[1] == long[1]


@pytest.mark.parametrize(
    ("audience", "mkdocs"),
    [
        ("author", {"site_url": "https://example.com/tale/", "repo_url": "https://example.com/code"}),
        ("reader", {"use_directory_urls": False}),
        (
            "author",
            {
                "theme": {"name": "material", "features": FEATURES},
                "nav": [{"He": "bible/characters/osric-vane/index.md"}, {"Lore": "bible/index.md"}],
            },
        ),
        ("author", {"markdown_extensions": ["smarty", {"toc": {"permalink": True}}]}),
    ],
)
def test_the_example_comes_out_the_same(site, audience, mkdocs):
    assert_alike(*both_ways(site, mkdocs, audience=audience, **EXAMPLE))


def test_odd_titles_come_out_the_same(site):
    names = [
        "Leads to",
        "Ça  va",
        "東京",
        "1. Go!",
        "R&D",
        "a\\\\b",
        "--",
        "<b>",
        "storybibleblock0",
        "storybibletext2",
    ]
    twee = "".join(f":: {name}\nWenna wrote `{HOSTILE}` in {name}. [[Start]]\n" for name in names)
    assert_alike(*both_ways(small_story.write(site, twee=small_story.TWEE + twee), {}))


@pytest.mark.parametrize(
    ("event", "body"),
    [
        ("page_content", "return f'{value}<h2 id=more>More</h2><p>On <b>{page.url}</b> &amp; so on</p>'"),
        ("page_markdown", "page.meta['description'] = page.url"),
        ("page_markdown", "page.meta['search'] = {'exclude': 'wenna' in page.url}"),
        ("page_markdown", "page.edit_url = f'https://example.com/{page.url}'"),
        ("page_context", "value['tags'] = [{'name': page.url}]"),
    ],
)
def test_what_another_plugin_does_to_each_page_is_kept(site, event, body):
    site.write("hook.py", f"def on_{event}(value, page, **_):\n    {body}")
    theme = {"name": "material", "features": ["content.action.edit"]}
    assert_alike(*both_ways(small_story.write(site), {"hooks": ["hook.py"], "theme": theme}))


def test_another_plugin_does_not_turn_the_shortcuts_off(site):
    report = "f\"{page.meta.get('template')} {type(config.plugins['material/search'].search_index)}\""
    site.write("hook.py", f"def on_post_page(output, page, config):\n    return {report}")
    small_story.write(site).build(mkdocs={"hooks": ["hook.py"]})
    page = (site.out / "bible/characters/wenna/index.html").read_text()
    assert TEMPLATE in page
    assert OutlineSearchIndex.__name__ in page


def test_a_build_imports_nothing_of_the_preview(site):
    small_story.write(site).configure()
    command = [sys.executable, "-X", "importtime", "-m", "mkdocs", "build", "-q"]
    imported = subprocess.run(command, capture_output=True, text=True, check=True).stderr
    assert "storybible.plugin.hooks" in imported
    assert "storybible.plugin.preview" not in imported


def test_compiled_templates_make_no_difference(site, tmp_path_factory):
    small_story.write(site).configure()
    empty, unusable = tmp_path_factory.mktemp("empty"), tmp_path_factory.mktemp("unusable")
    (unusable / f"_jinja2-cache-{os.getuid()}").touch()
    builds = []
    for folder in (empty, empty, unusable):
        command = [sys.executable, "-m", "mkdocs", "build", "-q"]
        done = subprocess.run(
            command, env=os.environ | {"TMPDIR": str(folder)}, capture_output=True, check=True
        )
        assert done.stderr == b""
        builds.append({path: path.read_bytes() for path in site.out.rglob("*") if path.is_file()})
    assert builds[0] == builds[1] == builds[2]
    assert list(empty.rglob("story-bible-*.cache"))
