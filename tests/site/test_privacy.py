"""What is published when the author has said nothing."""

import json
import random
import re
import subprocess
import sys
from functools import cached_property
from pathlib import Path

import pytest
import yaml
from mkdocs.commands.build import build
from mkdocs.config import load_config
from mkdocs.exceptions import Abort

import small_story
from live import serving
from runs import FIXTURES, OUTLINE
from sites import REPOSITORY
from small_story import fact
from storybible.site.editions.quota import STORY_SHARE
from storybible.site.templates import Templates

CASES = json.loads((Path(__file__).parent / "private-cases.json").read_text(encoding="utf-8"))


def build_as_written(site):
    build(load_config(str(site.root / "mkdocs.yml"), strict=True))
    return site


@pytest.mark.parametrize("case", CASES, ids=lambda case: case["name"])
def test_a_case(site, caplog, case):
    for name, text in case["files"].items():
        site.write(name, text)
    assert site.run("init").exit_code == 0
    config = site.root / "mkdocs.yml"
    config.write_text(config.read_text().replace("#full_text", "full_text"))
    if "canon.yml" in case["files"]:
        with pytest.raises(Abort):
            build_as_written(site)
        assert "canon.yml, line 1: “Skethces”" in caplog.text
    else:
        assert build_as_written(site).files_with(["Maren"])
        assert "The text itself is not published" not in site.text(f"passages/{_any_passage(site)}")
    assert site.files_with(["Quillfeather"]) == []


def _any_passage(site):
    return next(path.name for path in (site.out / "bible/passages").iterdir() if path.is_dir())


class Coiner(dict):
    """Gives each place that is named in a text a word that stands nowhere else."""

    def __init__(self, seed):
        self.dice = random.Random(seed)

    def __missing__(self, place):
        word = "".join(self.dice.choice("bdgkmnprtvz") + self.dice.choice("aeiou") for _ in range(4))
        self[place] = word.title() if place[0].isupper() else word
        return self[place]


PLANTED = {
    "%(folder)s/%(file)s.twee": """\
:: StoryData
{"format": "SugarCube", "start": "Start"}

:: Start [%(tag)s tension:2]
"Come," said Wenna. Wenna waited. Piran said nothing. The note reads $note. /* %(comment)s */
<<if $%(flag)s>>A draught.<</if>><<set $%(count)s to 1>><<if $%(count)s is 2>>All is %(unshown)s.<</if>>
[[%(Title)s]] [[Go down->%(Other)s]] [[$note->Morning]] [[Wait->Morning]] [[Run->Home]] [[Dig->%(Missing)s]]

:: %(Title)s [%(mark)s tension:9 day:2]
<<set $note to "we meet at the %(printed)s">><<set $%(flag)s to true>>
"I am here," said %(Person)s. %(Person)s lived in %(Place)s. Wenna %(Surname)s was a %(trait)s. <<%(widget)s>>
<<include "%(Included)s">> [[%(label)s->%(Behind)s]] [[Morning]]

:: %(Other)s
Piran died of %(prose)s. [[Morning]]

:: %(Included)s
Wenna sang of %(included)s.

:: %(Behind)s
Wenna was %(Person)s's sister, and %(behind)s.

:: %(Unlinked)s
"It is %(unlinked)s," said Wenna.

:: %(Annotation)s [annotation]
Remember the %(annotation)s.

:: Widgets [widget]
<<widget "%(widget)s">>Wenna hid the %(shown)s.<</widget>>

:: Morning [tension:5]
At last Wenna opened the gate.

:: Home [tension:1]
Wenna went home.
""",
    "%(folder)s/%(left)s.twee": ":: Start\n%(left_out)s",
    "%(folder)s/%(ignored)s.twee": ":: Start\n%(in_ignored)s",
    "%(loose)s.md": "%(in_loose)s",
    "docs/%(own)s.md": "%(in_own)s",
    ".gitignore": "%(ignored)s.*",
    "canon.yml": """\
spoilers: [%(Other)s]
leave_out: [%(left)s.twee]
ignore: [%(Ignored)s]
names:
  Wenna %(Surname)s: {aliases: [Wenna]}
  %(Person)s: {summary: A %(summary)s.}
  Piran: {summary: A %(plainly)s.}
summaries: {%(Title)s: All is %(gist)s.}
dates: {%(Behind)s: Day 9}
endings: [%(Behind)s]
routes: {%(Route)s: [%(Title)s]}
reject: [%(rejected)s]
add:
  - {fact: Wenna is %(added)s., about: Wenna, passage: %(Title)s}
  - {fact: Wenna is %(unanchored)s., about: Wenna}
""",
}
MARKS = ["spoiler", "spoiler, late", "late,spoiler", "Spoilers", "#spoiler", "major-spoiler", "spolier"]
# No edition shows these. The author's shows every other word, which proves that the search would find it.
SHOWN_TO_NOBODY = {
    *("widget", "comment", "left", "left_out", "ignored", "in_ignored", "loose", "in_loose", "own", "in_own"),
    *("Listed", "Deleted", "deleted", "annotation", "answer", "ignored_run"),
}


def plant(site, seed, mark):
    words = Coiner(seed)
    for name, text in PLANTED.items():
        site.write(name % words, text.replace("%(mark)s", mark) % words)
    plant_in_the_cache(site, words)
    plant_in_simulations(site, words)
    assert site.run("init").exit_code == 0
    return words


def plant_in_the_cache(site, words):
    title, person, lasting = words["Title"], words["Person"], ("Wenna", "character_identity")
    stored = small_story.cache(
        [
            fact(f"Wenna is {words['stated']}.", f"was a {words['trait']}", title, *lasting),
            fact(f"Wenna will go to the {words['printed']}.", "Wenna waited", "Start", "Wenna"),
            fact(
                f"Wenna is kin to {person}.",
                "Wenna was",
                words["Behind"],
                "Wenna",
                "relationship",
                related=person,
            ),
            fact("Wenna is patient.", "Wenna waited", "Start", *lasting),
            fact(f"Wenna is {words['unverified']}.", f"Wenna was {words['invented']}", "Start", *lasting),
            fact(f"Wenna is {words['rejected']}.", "said Wenna", "Start", *lasting),
            fact(f"Wenna is {words['deleted']}.", "Wenna had gone away", words["Deleted"], *lasting),
        ]
    )
    entries = stored["passage_extractions"]
    entries["Start"] |= {
        "set_aside": [{"fact": words["aside"], "reason": "A passing detail"}],
        "answers": [{"question": words["answer"]}],
    }
    entries[title] |= {"entities": [{"name": words["Listed"], "kind": "place"}]}
    site.write("story-bible-cache.json", stored)


def plant_in_simulations(site, words):
    run, world = OUTLINE.read_text(), (FIXTURES / "world-export-v1.json").read_text()
    site.write(f"simulations/{words['shelf']}/mill.yml", run)
    stale = json.loads((FIXTURES / "mill-pinned-high-water.prose.json").read_text())
    stale["beats"][0]["paragraphs"] = [words["stale"]]
    site.write(
        f"simulations/{words['shelf']}/mill-pinned-high-water.prose.json", stale | {"sheet": "earlier"}
    )
    site.write(f"simulations/{words['shelf']}/mill.arcs.yml", (FIXTURES / "mill.arcs.yml").read_text())
    site.write(f"simulations/{words['ignored']}.yml", run.replace("Mill", words["ignored_run"]))
    agent = next(iter(yaml.safe_load(run)["agents"]))["name"]
    site.write(
        f"simulations/{words['run']}.yml", run.replace(agent, words["Person"]).replace("Mill", words["Run"])
    )
    character = json.loads(world)["characters"][0]["name"]
    site.write(
        "simulations/one.json",
        json.loads(world.replace(character, words["Person"])) | {"name": words["World"]},
    )


@pytest.mark.parametrize(("seed", "mark"), list(enumerate(MARKS)))
def test_a_word_in_any_hidden_place_is_in_no_file_and_no_address(site, seed, mark):
    words = plant(site, seed, mark)
    build_as_written(site)
    assert site.files_with(words.values()) == []
    assert "Wenna is patient." in site.text("characters/wenna")
    assert ("sb-chart" in site.html("pacing"), "sb-chart" in site.html("runs/mill")) == (True, True)
    assert site.broken_links() == []
    config = site.root / "mkdocs.yml"
    config.write_text(config.read_text().replace("#full_text", "full_text"))
    assert build_as_written(site).files_with(words.values()) == []
    if not seed:
        config.write_text(config.read_text().replace("full_text: true", "audience: author"))
        shown = {word for word, _ in build_as_written(site).files_with(words.values())}
        assert {place for place, word in words.items() if word not in shown} == SHOWN_TO_NOBODY


def text_within(*roots):
    """Return every string that a template could come to, by attributes and items, from some values."""
    seen, pending, found = {}, list(roots), []
    while pending:
        value = pending.pop()
        if id(value) in seen or isinstance(value, int | float | type):
            continue
        seen[id(value)] = value
        if isinstance(value, str | Path):
            found.append(str(value))
        elif isinstance(value, dict):
            pending += [*value, *value.values()]
        elif isinstance(value, list | tuple | set | frozenset):
            pending += value
        elif type(value).__module__.startswith("storybible") and not isinstance(value, Templates):
            computed = (
                n for n in dir(type(value)) if isinstance(getattr(type(value), n), property | cached_property)
            )
            names = {*getattr(value, "__dict__", ()), *getattr(value, "__slots__", ()), *computed}
            pending += [getattr(value, name, None) for name in names if not name.startswith(("_", "model_"))]
    return " ".join(" ".join(found).split()).lower()


@pytest.fixture
def handed(monkeypatch):
    """All that templates are given in a build."""
    values, render = [], Templates.render

    def recording(self, template, /, **given):
        values.extend((given, self.jinja.globals["site"]))
        return render(self, template, **given)

    monkeypatch.setattr(Templates, "render", recording)
    return values


def test_no_template_is_handed_a_hidden_word(site, handed):
    words = plant(site, 0, "spoiler")
    build_as_written(site)
    within = text_within(handed)
    assert "wenna is patient." in within
    assert [place for place, word in words.items() if word.lower() in within] == []


def test_templates_that_forget_their_audience_leak_nothing(site):
    words = plant(site, 0, "spoiler")
    for file in (file for file in (REPOSITORY / "templates").rglob("*") if file.suffix in (".md", ".html")):
        site.write(
            f"mine/{file.relative_to(REPOSITORY / 'templates')}",
            file.read_text().replace("site.for_readers", "false"),
        )
    config = site.root / "mkdocs.yml"
    config.write_text(config.read_text().replace("#full_text: true", "templates: mine"))
    assert build_as_written(site).files_with(words.values()) == []


def write_book(site, dice, shape):
    """Each sentence has a word of its own, names someone, and is a fact's quote. Return those words."""
    words, facts, passages = Coiner(dice.random()), [], []
    count, length = (6, 60) if shape == "novel" else (90, 4)
    for number in range(count):
        sentences = []
        for at in range(length):
            who, thing = dice.choice(["Wenna", "Piran", "Gorlas", "Jenifry"]), words[f"{number} {at}"]
            told = dice.choice(
                [
                    '"I have seen the {1} down by the old harbour wall," said {0}.',
                    "Then {0} carried the {1} all the way up to the house.",
                ]
            )
            sentences.append(sentence := told.format(who, thing))
            statement = dice.choice([sentence, f"It is so: {sentence}", f"{who} has trait {number}-{at}."])
            facts.append(
                fact(statement, sentence, f"P{number}", who, dice.choice(["event", "character_identity"]))
            )
        passages.append("\n\n".join(sentences))
    if shape == "novel":
        for number, text in enumerate(passages):
            site.write(f"story/{number}.md", f"---\ntitle: P{number}\ntension: {number}\n---\n{text}")
    else:
        links = (
            " ".join(f"[[On->P{n}]]" for n in (2 * at + 1, 2 * at + 2) if n < count) for at in range(count)
        )
        twee = (
            f":: P{n} [tension:{n % 10}]\n{text}\n{on}"
            for n, (text, on) in enumerate(zip(passages, links, strict=True))
        )
        site.write("story/main.twee", ':: StoryData\n{"start": "P0"}\n' + "\n".join(twee))
    site.write("story-bible-cache.json", small_story.cache(facts))
    return words


@pytest.mark.parametrize("shape", ["novel", "game"])
def test_the_quotes_never_add_up_to_the_story(site, handed, shape):
    words = write_book(site, random.Random(1), shape)
    site.build(audience=None)
    published = {word for word, _ in site.files_with(words.values())}
    assert STORY_SHARE / 2 < len(published) / len(words) < 1.1 * STORY_SHARE
    assert set(re.findall(r"\w+", text_within(handed))).intersection(words.values()) == published
    assert len(small_story.all_facts(site.bible())) > len(words) / 3
    assert all("sb-beats" in page.read_text() for page in site.out.glob("bible/pacing/*/index.html"))
    assert ("sb-chart" in site.html("pacing"), site.broken_links()) == (True, [])
    if shape == "novel":
        assert len({place.split()[0] for place, word in words.items() if word in published}) == 6
    site.build(audience=None, full_text=True)
    assert {word for word, _ in site.files_with(words.values())} == set(words.values())


def test_a_simulation_can_be_left_out(site):
    small_story.write(site, canon="leave_out: [zuzapo.yml]")
    for name in ("mill", "zuzapo"):
        site.write(f"simulations/{name}.yml", OUTLINE.read_text())
    site.build(simulations="simulations")
    assert [run.name for run in (site.out / "bible/runs").iterdir() if run.is_dir()] == ["mill"]
    assert site.files_with(["zuzapo"]) == []


def test_the_cache_and_the_canon_file_are_not_published_from_among_the_pages(site):
    small_story.write(site).write("docs/index.md", "# Home")
    for name in ("facts.json", "facts.backup.json", "canon.yml"):
        site.write(
            f"docs/{name}", "ignore: [Zuzapo]" if name == "canon.yml" else small_story.cache() | {"zuzapo": 1}
        )
    assert (
        site.build(audience=None, cache="docs/facts.json", canon="docs/canon.yml").files_with(["Zuzapo"])
        == []
    )


def test_readers_pages_are_not_built_over_the_authors(site):
    small_story.write(site).build().configure(audience=None)
    result = subprocess.run(
        [sys.executable, "-m", "mkdocs", "build", "--dirty"], capture_output=True, text=True, check=False
    )
    assert (result.returncode, "Build without it." in result.stderr) == (1, True)


def test_a_cache_with_no_story_is_published_only_when_the_author_says_so(site, caplog):
    site.write("story-bible-cache.json", small_story.cache())
    assert site.build(audience=None, strict=False).files_with(["beekeeper"]) == []
    assert "set `audience: author`" in caplog.text
    assert site.build(audience="author").files_with(["beekeeper"])


@pytest.mark.parametrize(
    ("audience", "options", "is_authors", "says_so"),
    [
        (None, [], True, True),
        (None, ["--clean"], False, False),
        ("reader", [], False, False),
        ("author", [], True, False),
    ],
)
def test_a_preview_is_for_the_author_and_says_so_on_every_page(
    site, tmp_path_factory, audience, options, is_authors, says_so
):
    small_story.write(site).configure(audience=audience)
    with serving(site, tmp_path_factory.mktemp("serving"), options=options) as live:
        live.save("story/main.twee", small_story.TWEE.replace("the honey", "the damsons"))
        assert (live.get("bible/review/") is not None) == is_authors
        assert b"only you can see it" not in live.get("search/search_index.json")
        pages = [page.read_text(encoding="utf-8") for page in live.folder.rglob("index.html")]
        assert {"only you can see it" in page and "mkdocs serve --clean" in page for page in pages} == {
            says_so
        }
        assert live.log.count("run `storybible export`") == 1


def test_an_export_is_for_readers_unless_it_is_told_otherwise(site):
    small_story.write(site)

    def has_review(*options):
        return "bible/review/index.md" in site.json("export", "out", *options)["files"]

    assert (has_review(), has_review("--audience", "Author")) == (False, True)
    site.configure(audience="author")
    assert (has_review(), has_review("--audience", "reader")) == (True, False)
