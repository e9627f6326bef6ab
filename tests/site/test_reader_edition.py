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
    [page] = site.out.glob("bible/passages/later-*")
    ending = site.html(f"passages/{page.name}")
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
    small_story.write(site, FACTS + HIDDEN_FACTS, SPOILED).run("export", "out", "--audience", "author")
    assert leaks(site.root / "out")
    assert site.run("export", "out").exit_code == 0
    assert leaks(site.root / "out") == []


OPEN = '"Come," said Wenna. Wenna waited.'
MARKED = {
    "a quoted hash": {"1.md": OPEN, "2.md": '---\ntags: ["#spoiler"]\n---\nZuzapo.'},
    "a bare hash": {"1.md": OPEN, "2.md": "---\ntags: #spoiler\n---\nZuzapo."},
    "a key of two words": {"1.md": OPEN, "2.md": "---\nlast edited: today\nTags: spoiler\n---\nZuzapo."},
    "a switch": {"1.md": OPEN, "2.md": "\n---\nspoiler: true\n---\nZuzapo."},
    "front matter left open": {"1.md": OPEN, "2.md": "---\ntags: [spoiler]\n\nZuzapo."},
    "a tag in the text": {"book.md": f"# One\n\n{OPEN}\n\n# Two\n\n#spoiler\n\nZuzapo."},
    "a file's name": {"1.md": OPEN, "2 (spoiler).md": "# Two\n\nZuzapo."},
    "another tool's fold": {
        "1.md": OPEN,
        "2.md": "<details><summary>Spoiler</summary>\n\nZuzapo.\n</details>",
    },
    "a draft in Twine": {"a.twee": f":: Start\n{OPEN} [[Go->B]]\n:: B [draft]\n[[C]]\n:: C\nZuzapo."},
    "text that is never shown": {
        "a.twee": f":: Start\n(set: $debug to false){OPEN} (if: $debug)[Zuzapo. [[Zuzapo->End]]]"
        " [[End]]\n:: End\nOver."
    },
    "no link, among scripts": {
        "a.twee": ':: StoryData\n{"format": "SugarCube"}\n:: Start\n'
        '<<run pick("Yard")>><<link "Go" `window.next()`>><</link>>'
        f"\n:: Yard\n{OPEN}\n:: Plans\nZuzapo."
    },
    "notes in Yarn": {
        "a.yarn": f"title: Start\n---\n{OPEN}\n===\ntitle: Plans\ntags: notes\n---\nZuzapo.\n==="
    },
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
    site.build(audience=None, full_text=True)
    assert site.files_with(["Zuzapo"]) == []
    assert site.files_with(["Wenna waited"])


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
    site.build(audience=None, full_text=True, mkdocs={"site_url": "https://story.example/"})
    secret = re.compile("zuzapo|kimbara|drovik|gubnol", re.I)
    assert not secret.search((site.out / "search/search_index.json").read_text())
    assert [name for name, text in site.unfolded().items() if secret.search(text)] == []
    assert [path for path in site.out.rglob("*") if secret.search(str(path.relative_to(site.out)))] == []
    assert not secret.search(re.sub(r"<[^>]*>|\s", "", (site.out / "sitemap.xml").read_text()))
    assert site.files_with(["Well met", "Zuzapo"])
    assert "Kimbara is kin to Wenna." in site.text("characters/wenna")
    assert site.broken_links() == []


DEATHS = {
    "told plainly": ("Gorlas died in the weir.", []),
    "with its cause": ("Gorlas died of cold in the weir.", []),
    "reported": ('"Gorlas is dead," said Wenna. "It was the weir."', []),
    "read by a model": (
        "The weir took Gorlas.",
        [fact("Gorlas drowns.", "The weir took Gorlas", "Zuzapo", "Gorlas", attribute="alive", value="no")],
    ),
}


@pytest.mark.parametrize("full_text", [False, True])
@pytest.mark.parametrize(("words", "facts"), DEATHS.values(), ids=DEATHS)
def test_a_death_on_the_way_is_behind_a_click_on_every_page(site, words, facts, full_text):
    twee = TWEE.replace("[[Dawn]]", '"Run," said Gorlas. Gorlas ran. [[Dawn]] [[Follow->Zuzapo]]')
    twee += f"\n:: Zuzapo [day:2]\n{words}\nWenna mourned. [[Go back->Dawn]]\n"
    grief = fact("Wenna is a mourner.", "Wenna mourned", "Zuzapo", "Wenna", "character_identity")
    small_story.write(site, [*FACTS, grief, *facts], twee, "summaries: {Zuzapo: Wenna is left alone.}")
    secret = re.compile(r"\b(?:died|dies|dead|drown|weir|mourn|zuzapo|left alone)", re.I)
    assert secret.search(site.build().text("timeline"))
    site.build(audience=None, full_text=full_text)
    assert [name for name, text in site.unfolded().items() if secret.search(text)] == []
    assert not secret.search((site.out / "search/search_index.json").read_text())
    assert (
        "weir" in site.text("characters/gorlas") or not facts,
        "mourner" in site.text("characters/wenna"),
    ) == (True, True)
    assert site.broken_links() == []


def test_a_title_that_names_the_dead_is_held_back_after_the_death(site):
    twee = TWEE.replace(
        "[[Dawn]]", '"Run," said Gorlas. Gorlas ran. [[Dawn]] [[Follow->Weir]] [[Gorlas at home]]'
    )
    twee += "\n:: Weir\nGorlas died. [[On->Gorlas's funeral]]\n:: Gorlas's funeral\nRain fell. [[Dawn]]"
    small_story.write(site, FACTS, f"{twee}\n:: Gorlas at home\nIt was warm. [[Dawn]]")
    pages = site.build(audience=None).unfolded()
    assert [name for name, text in pages.items() if "funeral" in f"{name} {text}"] == []
    assert "bible/passages/gorlas-at-home/index.html" in pages


@pytest.mark.parametrize(
    ("name", "opening"),
    [
        ("2 (draft).md", ""),
        ("2-wip.md", ""),
        ("2 rough draft 3.md", ""),
        ("2.md", "# Chapter 2 [Draft]\n"),
        ("2.md", "---\ntags: [status/draft]\n---\n"),
    ],
)
def test_a_draft_can_be_marked_in_a_name_or_a_heading(site, name, opening):
    for other in ("1.md", "3 The Draft.md", "4.md"):
        site.write(f"story/{other}", OPEN)
    site.write(f"story/{name}", f"{opening}Zuzapo.")
    assert site.build(audience=None, full_text=True).files_with(["Zuzapo"]) == []
    assert "3 The Draft" in site.text("passages")


def test_a_book_whose_every_file_is_called_a_draft_is_published(site):
    for number in (1, 2, 3):
        site.write(f"story/ch{number}-draft.md", OPEN)
    assert "ch2-draft" in site.build(audience=None).text("passages")


@pytest.mark.parametrize(
    "titles", [("Chapter 1", "Chapter 2: Notes", "Chapter 3"), ("Rain", "The Note", "Snow")]
)
def test_the_notes_at_the_end_of_a_book_in_one_file_are_for_the_author(site, titles):
    sections = [*((title, OPEN) for title in titles), ("Notes", "Zuzapo."), ("TODO", "Kimbara.")]
    site.write("story/novel.md", "\n\n".join(f"# {title}\n\n{text}" for title, text in sections))
    assert "its heading is that of notes" in site.build().text("passages/notes")
    assert site.build(audience=None, full_text=True).files_with(["Zuzapo", "Kimbara"]) == []
    assert titles[1] in site.text("passages")


def test_a_chapter_keeps_its_title_and_what_it_tells_before_a_death(site):
    chapters = [OPEN, '"Run," said Gorlas. Gorlas was a miller.\n\nThen Gorlas died.', OPEN, OPEN]
    for number, text in enumerate(chapters, 1):
        site.write(f"story/{number}.md", f"# Night {number}\n\n{text}")
    miller = fact("Gorlas is a miller.", "Gorlas was a miller", "Night 2", "Gorlas", "character_identity")
    site.write("story-bible-cache.json", small_story.cache([miller]))
    pages = site.build(audience=None, full_text=True).unfolded()
    assert "Gorlas is a miller." in pages["bible/characters/gorlas/index.html"]
    assert "Night 2" in site.text("passages")
    assert [name for name, text in pages.items() if re.search("died|dead", text, re.I)] == []
    assert "Then Gorlas died." in site.text("passages/night-2")


@pytest.mark.parametrize("mark", ["draft: true", "publish: false", "status: First draft", "tags: [private]"])
def test_the_book_reads_on_past_a_draft_chapter_and_a_spoiler_callout(site, mark):
    site.write("story/1.md", f"{OPEN}\n\n> [!SPOILER]- Who did it\n> Kimbara,\nsaid Kimbara.\n\nWenna slept.")
    site.write("story/2.md", f"---\n{mark}\n---\nZuzapo.")
    for name in ("3", "4"):
        site.write(f"story/{name}.md", f"It rained for {name} days.")
    assert "Readers will not see this passage, as it is marked as a draft" in site.build().text("passages/2")
    site.build(audience=None, full_text=True)
    assert site.files_with(["Zuzapo", "Kimbara", "Who did it"]) == []
    assert ("Wenna slept." in site.text("passages/1"), "Leads to 3" in site.text("passages/1")) == (
        True,
        True,
    )
    assert site.files_with(["rained for 4 days"])


def test_a_game_whose_scripts_build_most_of_its_links_is_still_published(site):
    days = "".join(f":: Day {n}\nIt rained for {n} days. <<set $day to {n}>>\n" for n in range(1, 6))
    start = ':: StoryData\n{"format": "SugarCube"}\n:: Start\n<<goto `window.next()`>>\n'
    site.write("story/a.twee", f"{start}{days}:: Plans\nZuzapo.")
    site.build(audience=None, full_text=True)
    assert ("rained for 5" in site.text("passages/day-5"), site.files_with(["Zuzapo"])) == (True, [])


def test_a_book_that_is_all_drafts_publishes_nothing(site):
    site.write("story/1.md", "---\ndraft: true\n---\nZuzapo.")
    assert site.build(audience=None, full_text=True).files_with(["Zuzapo"]) == []


def test_the_authors_words_on_someone_in_a_spoiler_wait_until_they_are_called_public(site):
    canon = """
names:
  Piran: {summary: Is not the boy that he seems%s}
  Orchard: {kind: place, summary: Where the brandy is hidden}
add:
  - {fact: Wenna knew all along., about: Wenna%s}
  - {fact: Wenna has hives., about: Wenna, quote: the bees obeyed her}
"""
    words = ["not the boy", "knew all along"]
    small_story.write(site, FACTS, SPOILED, canon % ("", "")).build(audience=None)
    assert site.files_with([*words, "brandy"]) == []
    assert "Wenna has hives." in site.text("characters/wenna")
    small_story.write(site, FACTS, SPOILED, canon % ((", public: yes",) * 2)).build(audience=None)
    assert {word for word, _ in site.files_with([*words, "brandy"])} == set(words)


@pytest.mark.parametrize(
    ("entry", "stops"),
    [
        ("Skethces", True),
        ("Renamed", True),
        ("'*.sketsh.md'", True),
        ("'*.old.md'", False),
        ("Diary", False),
        ("Admin", False),
    ],
)
def test_an_entry_under_leave_out_that_may_have_missed_stops_the_publishing(site, caplog, entry, stops):
    for name in ("story/Rain.md", "story/Sketches/Sun.sketch.md", "Admin/tax.md"):
        site.write(name, OPEN)
    site.write(".gitignore", "Diary/")
    site.write("canon.yml", f"leave_out: [{entry}]")
    site.build(audience=None, strict=False)
    assert (bool(site.files_with(["Wenna"])), "under leave_out" in caplog.text) == (not stops, stops)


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
    assert site.files_with(["What Osric Sees", "held the page"], site.out / "bible") == []
    assert site.broken_links() == []
