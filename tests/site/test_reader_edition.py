import random
import re
import shutil

import pytest
from mkdocs.exceptions import Abort

import small_story
from sites import REPOSITORY
from small_story import FACTS, TWEE, fact

SECRETS = ["Cellar", "Beyond", "Morvoren", "Trelawny", "changeling", "smuggl", "knowsTheTruth", "elder"]
SPOILED = (
    TWEE.replace("[[Dawn]]", "(if: $knowsTheTruth)[A draught.]\n[[Dawn]] [[Go down->Cellar]]")
    + """
:: Cellar [spoiler]
Down there Morvoren was waiting for Wenna Trelawny. It was true that Piran was a changeling.
And yes, Wenna was an elder beekeeper.
[[Beyond]] [[Morning]]

:: Beyond
At the cove Morvoren smuggled brandy.
"""
)
HIDDEN_FACTS = [
    fact("Piran is a changeling.", "Piran was a changeling", "Cellar", "Piran", "character_identity"),
    fact(
        "Wenna is an elder beekeeper.",
        "Wenna was an elder beekeeper",
        "Cellar",
        "Wenna",
        "character_identity",
    ),
    fact("Morvoren smuggles.", "Morvoren smuggled brandy", "Beyond", "Morvoren"),
    fact("Piran, a changeling, listens.", "It was true that Piran was a changeling", "Start", "Piran"),
    fact("The wolf is Morvoren's.", "a wolf came over the wall", "Start", "wolf"),
]
CANON = """
names:
  Morvoren: {summary: A smuggler, aliases: [the wolf]}
  Piran: {summary: Son of Morvoren}
add:
  - {fact: Piran is a changeling child., about: Piran, quote: Piran was a changeling}
"""


def leaks(folder):
    files = [p for p in folder.rglob("*") if p.is_file() and "assets" not in p.parts]
    everything = "".join(f"{p.relative_to(folder)} {p.read_text(errors='ignore')}" for p in files).lower()
    return [secret for secret in SECRETS if secret.lower() in everything]


def test_spoilers_are_absent_from_every_file(site):
    small_story.write(site, FACTS + HIDDEN_FACTS, SPOILED, CANON)
    assert leaks(site.build().out) == SECRETS
    assert leaks(site.build(audience="reader").out) == []
    assert "Wenna is a beekeeper." in site.text("characters/wenna")
    assert site.broken_links() == []


def test_the_authors_apparatus_goes_and_endings_sit_behind_a_click(site):
    small_story.write(site).build(audience="reader")
    assert not {"review", "conflicts", "state", "set-aside"} & {
        p.name for p in (site.out / "bible").iterdir()
    }
    assert not any("main.twee" in p.read_text(errors="ignore") for p in site.out.rglob("*.*"))
    ending = site.html("passages/morning")
    assert ending.index("<details") < ending.index("opened the gate") < ending.index("</details>")


def test_what_only_an_ending_tells_is_out_of_sight_and_out_of_search(site):
    late = fact("Wenna is the gatekeeper.", "Wenna opened the gate", "Morning", "Wenna", "character_identity")
    small_story.write(site, [late, *FACTS]).build(audience="reader")
    before_the_fold, _, behind = site.html("characters/wenna").partition("<details")
    assert "gatekeeper" in behind
    assert "gatekeeper" not in before_the_fold + site.html() + site.html("characters")
    assert "the gate" not in (site.out / "search/search_index.json").read_text()


def test_a_spoiler_can_be_listed_in_the_canon_file(site):
    small_story.write(site, FACTS + HIDDEN_FACTS, SPOILED.replace(" [spoiler]", ""), "spoilers: Cellar")
    assert leaks(site.build(audience="reader").out) == []


@pytest.mark.parametrize("canon", ["spoilers: [Celar]", "spoilers: [Cellar"])
def test_nothing_is_shown_when_the_spoilers_are_in_doubt(site, canon):
    small_story.write(site, FACTS + HIDDEN_FACTS, SPOILED.replace(" [spoiler]", ""), canon)
    assert leaks(site.build(audience="reader", strict=False).out) == []
    with pytest.raises(Abort):
        site.build(audience="reader")


def test_a_reader_export_removes_what_an_author_export_wrote(site):
    small_story.write(site, FACTS + HIDDEN_FACTS, SPOILED).run("export", "out")
    assert leaks(site.root / "out")
    site.configure(audience="reader")
    assert site.run("export", "out").exit_code == 0
    assert leaks(site.root / "out") == []


def files_with(folder, words):
    files = [p for p in folder.rglob("*") if p.is_file() and "assets" not in p.parts]
    texts = {
        p.relative_to(folder): f"{p.relative_to(folder)} {p.read_text(errors='ignore')}".lower()
        for p in files
    }
    return [(word, str(path)) for path, text in texts.items() for word in words if word.lower() in text]


class Coiner(dict):
    """Gives each place that is named in a text a word that stands nowhere else."""

    def __init__(self, seed):
        self.dice = random.Random(seed)

    def __missing__(self, place):
        word = "".join(self.dice.choice("bdgkmnprtvz") + self.dice.choice("aeiou") for _ in range(4))
        self[place] = word.title() if place[0].isupper() else word
        return self[place]


PLANTED = {
    "story/main.twee": """\
:: StoryData
{"format": "SugarCube", "start": "Start"}

:: Start
"Come," said Wenna. Wenna waited. Piran said nothing. The note reads $note.
<<if $%(flag)s>>A draught.<</if>>
[[%(Title)s]] [[Go down->%(Other)s]] [[$note->Morning]] [[Wait->Morning]]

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

:: Widgets [widget]
<<widget "%(widget)s">>Wenna hid the %(shown)s.<</widget>>

:: Morning
At last Wenna opened the gate.
""",
    "canon.yml": """\
spoilers: [%(Other)s]
names:
  Wenna %(Surname)s: {aliases: [Wenna]}
  %(Person)s: {summary: A %(summary)s.}
  Piran: {summary: A friend of %(Person)s.}
summaries: {%(Title)s: All is %(gist)s.}
dates: {%(Behind)s: Day 9}
routes: {%(Route)s: [%(Title)s]}
add:
  - {fact: Wenna is %(added)s., about: Wenna, passage: %(Title)s}
""",
}
MARKS = ["spoiler", "spoiler, late", "late,spoiler", "Spoilers", "#spoiler", "major-spoiler", "spolier"]


@pytest.mark.parametrize(("seed", "mark"), list(enumerate(MARKS)))
def test_a_word_in_any_hidden_place_is_in_no_file(site, seed, mark):
    words = Coiner(seed)
    words["mark"] = mark
    for name, text in PLANTED.items():
        site.write(name, text % words)
    title, person = words["Title"], words["Person"]
    facts = [
        fact(f"Wenna is {words['stated']}.", f"was a {words['trait']}", title, "Wenna", "character_identity"),
        fact(f"Wenna will go to the {words['printed']}.", "Wenna waited", "Start", "Wenna"),
        fact(
            f"Wenna is kin to {person}.",
            "Wenna was",
            words["Behind"],
            "Wenna",
            "relationship",
            related=person,
        ),
        fact("Wenna is patient.", "Wenna waited", "Start", "Wenna", "character_identity"),
    ]
    site.write("story-bible-cache.json", small_story.cache(facts))
    secrets = [word for place, word in words.items() if place != "mark"]
    if not seed:
        shown = {word for word, _ in files_with(site.build().out, secrets)}
        assert [place for place, word in words.items() if word not in shown] == ["mark", "widget"]
    assert files_with(site.build(audience="reader").out, secrets) == []
    assert "Wenna is patient." in site.text("characters/wenna")
    assert site.broken_links() == []


OPEN = '"Come," said Wenna. Wenna waited.'
MARKED = {
    "a quoted hash": {"1.md": OPEN, "2.md": '---\ntags: ["#spoiler"]\n---\nZuzapo.'},
    "a bare hash": {"1.md": OPEN, "2.md": "---\ntags: #spoiler\n---\nZuzapo."},
    "a key of two words": {"1.md": OPEN, "2.md": "---\nlast edited: today\nTags: spoiler\n---\nZuzapo."},
    "a switch": {"1.md": OPEN, "2.md": "\n---\nspoiler: true\n---\nZuzapo."},
    "front matter left open": {"1.md": OPEN, "2.md": "---\ntags: [spoiler]\n\nZuzapo."},
    "a tag in the text": {"book.md": f"# One\n\n{OPEN}\n\n# Two\n\n#spoiler\n\nZuzapo."},
    "a header out of order": {
        "a.twee": f':: Start\n{OPEN} [[Go->B]]\n\n:: B {{"position":"1,1"}} [spoiler]\nZuzapo.'
    },
    "ink, with a function": {
        "a.ink": f"{OPEN}\n* Go -> cellar\n* Stay -> END\n=== cellar\n# Spoilers\n{{tell()}} -> END\n"
        "=== function tell()\nZuzapo."
    },
    "a line of Yarn": {
        "a.yarn": f"title: Start\n---\n{OPEN}\n-> Go\n    <<jump B>>\n-> Stay\n===\n"
        "title: B\n---\nZuzapo. #spoiler\n==="
    },
}


@pytest.mark.parametrize("files", MARKED.values(), ids=MARKED)
def test_a_mark_holds_however_it_is_typed(site, files):
    for name, text in files.items():
        site.write(f"story/{name}", text)
    out = site.build(audience="reader").out
    assert files_with(out, ["Zuzapo"]) == []
    assert files_with(out, ["Wenna waited"])


def test_the_canon_file_is_found_under_its_other_name_and_two_stop_the_build(site):
    small_story.write(site, FACTS + HIDDEN_FACTS, SPOILED.replace(" [spoiler]", ""))
    site.write("canon.yaml", "spoilers: Cellar")
    assert leaks(site.build(audience="reader").out) == []
    site.write("canon.yml", "version: 1")
    assert leaks(site.build(audience="reader", strict=False).out) == []
    assert "a story has one canon file" in site.run("check").output


ENDED = TWEE.replace("[[Morning]]", "[[On->Zuzapo]]").replace(":: Morning", ":: Zuzapo [tension:4]") + (
    '"Well met," said Kimbara. Kimbara was Wenna\'s sister. "So be it," said Wenna Drovik. Piran was Gubnol.\n'
)


def test_what_only_an_ending_tells_is_behind_a_click_on_every_page(site):
    tie = fact(
        "Kimbara is kin to Wenna.",
        "Kimbara was Wenna's sister",
        "Zuzapo",
        "Kimbara",
        "relationship",
        related="Wenna",
    )
    small_story.write(site, [*FACTS[:3], tie], ENDED, "names: {Piran: {aliases: [Gubnol]}}")
    site.write("docs/index.md", "![chart](bible:pacing)\n\n![sheet](bible:zuzapo)\n\n![card](bible:Piran)")
    addresses = {page.relative_to(site.out) for page in site.build().out.glob("bible/[cp]*/*/index.html")}
    site.build(audience="reader")
    secret = re.compile("zuzapo|kimbara|drovik|gubnol", re.I)
    assert not secret.search((site.out / "search/search_index.json").read_text())
    for page in (page for page in site.out.rglob("index.html") if "read-up-to" not in page.parts):
        text = page.read_text()
        while (
            unfolded := re.sub(
                r"(<details[^>]*><summary>((?!<details).)*?</summary>)((?!<details).)*?</details>",
                lambda m: m[1][8:],
                text,
                flags=re.S,
            )
        ) != text:
            text = unfolded
        assert not secret.search(re.sub(r'href="[^"]*"', "", text)), page
    assert all((site.out / address).exists() for address in addresses)
    assert "Kimbara is kin to Wenna." in site.text("characters/wenna")
    assert site.broken_links() == []


def test_the_example_builds_strictly_for_readers(site):
    for name in ("example", "site_src"):
        shutil.copytree(REPOSITORY / name, site.root / name)
    shutil.copy(REPOSITORY / "story-bible-cache.json", site.root)
    site.build(
        mkdocs={"docs_dir": "site_src"},
        story="example/story",
        canon="example/canon.yml",
        simulations="example/simulations",
        audience="reader",
    )
    assert files_with(site.out / "bible", ["What Osric Sees", "held the page"]) == []
    assert site.broken_links() == []
