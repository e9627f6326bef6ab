import os
import re
import socket
import subprocess
import sys

import pytest
from mkdocs.config import load_config
from mkdocs.exceptions import Abort

import small_story
from sites import HOSTILE
from small_story import FACTS, TWEE, fact


def test_a_fact_links_to_its_quote_highlighted_in_the_passage(site):
    small_story.write(site).build()
    assert "Wenna is a beekeeper. told on every route Wenna was a beekeeper Start" in site.text(
        "characters/wenna"
    )
    anchor = re.search(r'<cite><a href="../../passages/start/#(\w+)"', site.html("characters/wenna"))[1]
    marked = re.search(f'<mark id="{anchor}">(.*?)</mark>', site.html("passages/start"))[1]
    assert re.sub("<.*?>", "", marked) == "Wenna was a beekeeper"


def test_a_quote_that_is_not_in_the_story_is_marked(site):
    invented = fact("Wenna has a boat.", "Wenna rowed her boat", "Start", "Wenna", "character_identity")
    small_story.write(site, [*FACTS, invented]).build()
    assert site.text("characters/wenna").count("unverified") == 1
    assert "Wenna rowed her boat unverified" in site.text("characters/wenna")


def test_facts_names_and_prose_are_searchable(site):
    small_story.write(site).build()
    index = (site.out / "search/search_index.json").read_text()
    assert all(words in index for words in ("is a beekeeper", "kills the wolf", "eaten the honey"))


def test_without_a_cache_the_site_says_how_to_make_one(site):
    site.write("story/main.twee", TWEE)
    site.build()
    assert "storybible extract" in site.text("facts")
    assert "In the dark Piran killed the wolf" in site.text("passages/axe")


def test_an_empty_folder_builds(site):
    site.build()
    assert "No story was found" in site.text()


@pytest.mark.parametrize(
    ("name", "content", "place"),
    [
        ("story-bible-cache.json", '{\n"passage_extractions": {\n"Start": [,', "line 3"),
        ("story-bible-cache.json", '{"passage_extractions":\n{"Start":\n{"facts": 7}}}', "line 3"),
        ("story-bible-cache.json", '{"meta":\n{"format_version": 99}}', "line 2"),
        ("story-bible-cache.json", "{\n<<<<<<< HEAD\n", "line 2"),
        ("canon.yml", "names:\n  Wenna:\n    kind: teapot\n", "line 3"),
        ("simulations/run.json", '{\n"events": [', "line 2"),
    ],
)
def test_a_damaged_file_is_named_and_fails_only_a_strict_build(site, caplog, name, content, place):
    small_story.write(site).write(name, content)
    site.build(strict=False)
    assert f"{name}, {place}" in caplog.text
    assert f"{name}, {place}" in site.text("runs" if "simulations" in name else "")
    assert "killed the wolf" in site.text("passages/axe")
    with pytest.raises(Abort):
        site.build()


@pytest.mark.parametrize("theme", ["material", "mkdocs"])
def test_markup_in_story_text_shows_as_typed(site, theme):
    said = fact(f"Fact {HOSTILE}", f"Quote {HOSTILE}", "Start", f"Name {HOSTILE}", "character_identity")
    tie = fact(f"Tie {HOSTILE}", "the bees", "Start", f"Name {HOSTILE}", "relationship", related="Wenna")
    canon = {"names": {"Wenna": {"summary": f"Summary {HOSTILE}"}}}
    small_story.write(site, [said, tie], TWEE.replace("The Orchard", "A </title> *b* {{ c }}"), canon)
    extensions = ["attr_list", "md_in_html", "smarty", "pymdownx.extra", "pymdownx.tilde", "pymdownx.critic"]
    site.build(mkdocs={"theme": {"name": theme}, "markdown_extensions": extensions})
    page = next(path.name for path in (site.out / "bible/characters").glob("name*"))
    for label in ("Name", "Fact", "Quote", "Tie"):
        assert f"{label} {HOSTILE}" in site.text(f"characters/{page}")
    assert f"Summary {HOSTILE}" in site.text("characters/wenna")
    for path in site.out.rglob("*.html"):
        assert "<script>alert" not in path.read_text()
        assert "A </title>" not in path.read_text()


@pytest.mark.parametrize(
    "mkdocs",
    [
        {},
        {"use_directory_urls": False},
        {"site_url": "https://example.com/sub/path/"},
        {"nav": ["index.md"]},
        {"nav": [{"Home": "index.md"}, {"People": "bible/characters/index.md"}]},
        {"theme": "mkdocs"},
        {"theme": "readthedocs"},
    ],
)
def test_every_link_works_and_only_index_pages_are_in_the_menu(site, mkdocs):
    small_story.write(site).build(mkdocs=mkdocs)
    assert site.broken_links() == []
    home = (site.out / "index.html").read_text()
    assert "bible/passages/" in home
    assert "bible/passages/axe" not in home


def test_the_overview_marks_the_place_of_the_section_in_the_menu(site):
    site.write("docs/index.md", "# Home")
    site.write("docs/last.md", "# Afterword")
    small_story.write(site).build(mkdocs={"nav": ["index.md", {"Lore": "bible/index.md"}, "last.md"]})
    home = (site.out / "index.html").read_text()
    assert home.index("Lore") < home.index("Characters") < home.index("Afterword")


@pytest.mark.parametrize("mine", ["bible.md", "bible/README.md", "bible/characters/wenna.md"])
def test_an_authors_page_is_never_replaced(site, mine):
    site.write(f"docs/{mine}", "# My own words")
    small_story.write(site).build()
    assert any("My own words" in path.read_text() for path in (site.out / "bible").rglob("index.html"))
    assert (site.out / "story-bible/characters/wenna/index.html").exists()
    assert site.broken_links() == []


def test_a_misspelt_setting_is_refused(site):
    with pytest.raises(Abort, match=r"(?i)configuration error"):
        site.build(audiance="reader")


def test_a_second_story_file_after_a_comma_is_not_dropped(site):
    site.configure()
    site.write("mkdocs.yml", "site_name: A\nplugins:\n  - story-bible: {story: one.twee, two.twee}")
    assert "two.twee is not a key" in site.json("inspect")["error"]
    with pytest.raises(Abort, match=r"(?i)configuration error"):
        load_config(str(site.root / "mkdocs.yml"))


def test_a_build_opens_no_socket_and_leaves_the_sources_alone(site, monkeypatch):
    def sources():
        files = (path for path in site.root.rglob("*") if path.is_file() and site.out not in path.parents)
        return {path: path.read_bytes() for path in files}

    small_story.write(site).configure()
    before = sources()
    monkeypatch.setattr(socket.socket, "connect", lambda *_: pytest.fail("the build opened a connection"))
    site.build()
    assert sources() == before


@pytest.mark.parametrize(
    ("name", "options"),
    [
        ("site/story.twee", {"story": "site/story.twee"}),
        ("site/story.twee", {"story": "site/"}),
        ("site/story.twee", {"story": "site/*.twee"}),
        ("site/story.twee", {"story": "link/story.twee"}),
        ("site/story.twee", {"story": "includes.tw"}),
        ("tale/out/two.twee", {"story": "tale", "mkdocs": {"site_dir": "tale/out"}}),
        ("site/facts.json", {"cache": "site/facts.json"}),
        ("site/canon.yml", {"canon": "site/canon.yml"}),
        ("site/runs/run.json", {"simulations": "site/runs"}),
        ("site/mine/home.md", {"templates": "site/mine"}),
    ],
)
def test_a_build_stops_before_it_would_delete_an_input(site, caplog, name, options):
    mine = site.write(name, TWEE)
    site.write("includes.tw", ":: StoryIncludes\nsite/story.twee")
    (site.root / "link").symlink_to("site")
    with pytest.raises(Abort):
        site.build(strict=False, **options)
    assert "set `site_dir:` to a new folder" in caplog.text
    assert mine.read_text() == TWEE


@pytest.mark.parametrize(
    "files",
    [
        {"main.ink": "INCLUDE site/two.ink\n-> END", "site/two.ink": "VAR lamp = 1"},
        {"main.ink": "INCLUDE one.ink\n-> END", "one.ink": "INCLUDE site/two.txt", "site/two.txt": "Hello."},
        {"main.ink": "INCLUDE site/two.txt\n-> END", ".gitignore": "/site/", "site/two.txt": "Hello."},
        {"main.ink": b"INCLUDE site/two.ink\n\0", "site/two.ink": "Hello."},
        {
            "main.yarnproject": {"sourceFiles": ["site/*.yarn"]},
            "site/two.yarn": "title: Start\n---\nHello.\n===",
        },
    ],
    ids=["ink", "two deep", "ignored", "from a damaged file", "Yarn"],
)
def test_a_build_stops_before_it_would_delete_what_a_story_brings_in(site, caplog, files):
    first, *_, last = (site.write(name, content) for name, content in files.items())
    with pytest.raises(Abort):
        site.build(strict=False, story=first.name)
    assert (last.exists(), f"site/{last.name}: The build would delete this" in caplog.text) == (True, True)


def test_a_story_at_the_top_of_the_project_builds_again_and_again(site):
    site.write("main.twee", TWEE)
    for _ in range(2):
        site.build(story=".", mkdocs={"site_dir": "out"})
    assert (site.root / "out/bible/passages/axe/index.html").exists()


def test_the_same_input_gives_the_same_bytes_and_names_its_commit(site):
    small_story.write(site).configure()
    git = ["git", "-c", "user.name=T", "-c", "user.email=t@example.com"]
    for step in (["init", "-q"], ["add", "."], ["commit", "-qm", "Story"]):
        subprocess.run([*git, *step], check=True)
    builds = []
    for seed in ("1", "2"):
        environment = os.environ | {"PYTHONHASHSEED": seed, "SOURCE_DATE_EPOCH": "0"}
        subprocess.run([sys.executable, "-m", "mkdocs", "build", "-q"], check=True, env=environment)
        builds.append({path: path.read_bytes() for path in site.out.rglob("*") if path.is_file()})
    assert builds[0] == builds[1]
    assert (
        site.bible()["meta"]["commit"]
        == subprocess.check_output(["git", "rev-parse", "HEAD"], text=True).strip()
    )


def test_any_template_can_be_replaced_and_a_fault_in_one_gives_its_line(site, caplog):
    small_story.write(site).write("mine/bible/entity.md", "All about {{ entity.name }}")
    site.write("mine/css/extra.css", ".sb-card { color: teal }")
    site.build(templates="mine")
    assert "All about Wenna" in site.text("characters/wenna")
    assert "color: teal" in (site.out / "bible/story-bible.css").read_text()
    for broken in ("\n{{ entity.nmae }}", "\n{% if %}"):
        site.write("mine/bible/entity.md", broken)
        caplog.clear()
        with pytest.raises(Abort):
            site.build(templates="mine")
        assert "mine/bible/entity.md, line 2" in caplog.text


@pytest.mark.parametrize("directory_urls", [True, False])
def test_authors_link_and_embed_by_name(site, directory_urls):
    page = "[She](bible:wenna) and [Axe](bible:)\n\n![card](bible:Wenna)\n\n`[x](bible:Nobody)`"
    page += "\n\n```\n![card](bible:No)\n```\n\n<!--\n\n[a](bible:No)\n-->\n\n``a\n[b](bible:No)`` \\[c](bible:No)"
    site.write("docs/notes/mine.md", page)
    small_story.write(site).build(mkdocs={"use_directory_urls": directory_urls})
    html = next((site.out / "notes").rglob("*.html")).read_text()
    assert re.search(r'href="[./]+bible/characters/wenna/(index.html)?">She<', html)
    assert "bible/passages/axe/" in html
    assert "Wenna is a beekeeper." in html
    assert "[x](bible:Nobody)" in html
    assert site.broken_links() == []


def test_a_reference_to_nothing_gives_its_line_and_the_nearest_name(site, caplog):
    site.write("docs/index.md", "# Home\n\n[her](bible:Wena)")
    with pytest.raises(Abort):
        small_story.write(site).build()
    assert "docs/index.md, line 3: The bible has nothing called “Wena”. Did you mean “Wenna”?" in caplog.text


def test_a_passage_says_what_its_readers_know(site):
    small_story.write(site).build()
    every, some = site.text("passages/morning").split("Every reader has")[1].split("Some readers have")
    assert "Start" in every
    assert "Wenna is a beekeeper." in every
    assert all(name in some and name not in every for name in ("Axe", "Door", "Dawn"))
    assert "Every reader here has chosen “Bar the door”." in site.text("passages/dawn")


def test_a_relationship_is_on_both_pages_and_in_the_chart(site):
    tie = fact("Piran works for Wenna.", "Piran heard it", "Start", "Piran", "relationship", related="Wenna")
    small_story.write(site, [tie]).build()
    assert all("Piran works for Wenna." in site.text(f"characters/{name}") for name in ("piran", "wenna"))
    assert "<title>Piran works for Wenna.</title></line>" in site.html("relationships")
