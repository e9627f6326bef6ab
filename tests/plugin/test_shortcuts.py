"""On a site with no other plugin we spare MkDocs some work. What comes out must be the same."""

import json
import os
import subprocess
import sys

import pytest

import small_story
from sites import EXAMPLE, HOSTILE

FEATURES = ["navigation.tabs", "navigation.path", "navigation.footer", "navigation.prune", "toc.integrate"]


def both_ways(site, mkdocs, **options):
    """A hook that does nothing is enough to have every page built the long way."""
    site.write("hook.py", "")
    for hooks in ([], ["hook.py"]):
        site.build(mkdocs=mkdocs | {"hooks": hooks}, **options)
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
