import codecs
import json

import pytest

from storybible.errors import StoryBibleError
from storybible.formats.loader import read_story
from storybible.routes.queries import Routes
from storybible.structure.findings import structure_findings

TWEE = ':: StoryTitle\nFerry\n\n:: StoryData\n{"start": "Quay"}\n\n'
TWEE += ":: Quay\nOdo & I wait. [[Board->Café]]\n\n:: Café\nTea.\n"
STORY_DATA = (
    '<tw-storydata name="Ferry" startnode="2" format="Harlowe">\n'
    '<tw-passagedata pid="1" name="Caf&#233;" tags="">Tea.</tw-passagedata>\n'
    '<tw-passagedata pid="2" name="Quay" tags="">Odo &amp; I wait. [[Board-&gt;Café]]</tw-passagedata></tw-storydata>'
)
ENGINE = '<script>\'<tw-storydata name="No"><tw-passagedata name="No">\'</script>'
PASSAGES = [
    {"name": "Café", "text": "Tea.", "pid": 7},
    {"name": "Quay", "text": "Odo & I wait. [[Board->Café]]", "pid": 9},
]


def twine1(encoding="utf-8", settings=""):
    def div(name, text):
        name, text = (codecs.encode(part, "rot13") if encoding == "rot13" else part for part in (name, text))
        escaped = text.replace("\\", "\\s").replace("\n", "\\n")
        return f'<div tiddler="{name}">{escaped}</div>'

    divs = div("StoryTitle", "Ferry") + div("Start", "One\ntwo \\ three [[Quay]]") + div("Quay", "Tea.")
    return f'<div id="storeArea">{settings}{divs}</div>'


def codes(story):
    return [finding.kind.code for finding in story.findings]


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("a.twee", TWEE),
        ("a.TW", TWEE.replace("\n", "\r\n").encode("utf-8-sig")),
        ("a.twee", TWEE.encode("cp1252")),
        ("a.txt", TWEE.encode("utf-16")),
        ("a.html", f"<html><body>{ENGINE}{STORY_DATA}{ENGINE}</body></html>"),
        ("a.json", {"name": "Ferry", "start": "Quay", "passages": PASSAGES}),
        ("a.json", {"name": "Ferry", "start": "9", "passages": PASSAGES}),
        ("a.json", {"name": "Ferry", "startnode": 9, "passages": PASSAGES}),
    ],
)
@pytest.mark.parametrize("as_folder", [False, True])
def test_every_container_gives_the_same_story(site, name, content, as_folder):
    file = site.write(f"story/{name}", content)
    story = read_story([file.parent if as_folder else file])
    assert (story.title, story.start, story.findings) == ("Ferry", "Quay", ())
    assert {name: p.prose for name, p in story.passages.items()} == {
        "Quay": "Odo & I wait. Board",
        "Café": "Tea.",
    }
    assert story.passages["Quay"].source == "Odo & I wait. [[Board->Café]]"


@pytest.mark.parametrize(
    ("header", "name", "tags", "fault"),
    [
        ("::A", "A", (), []),
        (':: A: b [x tension:7]{"position": {"a": "}"}}', "A: b", ("x", "tension:7"), []),
        (r":: \[A\] \\ b\  [x\]]", "[A] \\ b ", ("x]",), []),
        (":: A [x] <100,200>", "A", ("x",), []),
        (":: A {bad}", "A", (), ["bad-header"]),
        (":: A [x", "A", ("x",), ["bad-header"]),
        (":: A {} [x]", "A", (), ["bad-header"]),
        ("::", "Untitled (s.twee, line 1)", (), ["bad-header"]),
    ],
)
def test_headers(site, header, name, tags, fault):
    story = read_story([site.write("s.twee", header + "\nText.")])
    assert (story.passages[name].tags, story.passages[name].prose, codes(story)) == (tags, "Text.", fault)


def test_a_published_storys_title_passage_is_not_a_passage(site):
    page = STORY_DATA.replace("\n", '<tw-passagedata pid="3" name="StoryTitle">Ferry</tw-passagedata>', 1)
    assert list(read_story([site.write("s.html", page)]).passages) == ["Café", "Quay"]


def test_the_last_duplicate_wins_and_the_first_is_pointed_to(site):
    site.write("s/a.twee", ":: Start\nOld.")
    site.write("s/b.twee", "\n:: Start\nNew.")
    story = read_story([site.root / "s"])
    assert story.passages["Start"].prose == "New."
    assert "s/a.twee, line 1" in story.findings[0].message


def test_damaged_story_data_is_reported_and_still_gives_the_start(site):
    story = read_story([site.write("s.twee", TWEE.replace('"Quay"}', '"Quay",}'))])
    assert (story.start, codes(story), story.findings[0].line) == ("Quay", ["bad-story-data"], 5)


def test_text_in_no_passage_is_reported(site):
    assert codes(read_story([site.write("s.twee", "Lost words.\n" + TWEE)])) == ["stray-text"]


def test_story_includes_are_followed(site):
    site.write("more.tw", ":: Quay\nTea.")
    story = read_story([site.write("s.tw", ":: Start\n[[Quay]]\n:: StoryIncludes\nmore.tw\ngone.tw")])
    assert ("Quay" in story.passages, codes(story)) == (True, ["unread-file"])


@pytest.mark.parametrize(
    "page",
    [twine1(), twine1("rot13", '<div tiddler="StorySettings">obfuscate:rot13</div>')],
)
def test_twine_1_html(site, page):
    story = read_story([site.write("s.html", page)])
    assert (story.title, story.passages["Start"].prose) == ("Ferry", "One\ntwo \\ three Quay")


def test_a_folder_with_source_and_build_is_read_once_from_the_source(site):
    site.write("s/dist/index.html", STORY_DATA.replace("Tea.", "Stale."))
    site.write("s/notes.md", "# Notes\nNot a chapter.")
    site.write("s/package.json", "{")
    site.write("s/src/a.twee", TWEE)
    story = read_story([site.root / "s", site.root / "s/src/a.twee"])
    assert (list(story.passages), story.passages["Café"].prose, story.findings) == (
        ["Quay", "Café"],
        "Tea.",
        (),
    )


def test_an_archive_gives_its_first_story_and_names_the_rest(site):
    other = (
        '<tw-storydata name="Moor"><tw-passagedata pid="1" name="Peat">Wet.</tw-passagedata></tw-storydata>'
    )
    story = read_story([site.write("archive.html", STORY_DATA + other)])
    assert (story.title, codes(story)) == ("Ferry", ["other-story"])
    assert story.findings[0].subjects == ("Moor",)


def test_chapters_in_a_folder_are_a_line_in_natural_order(site):
    site.write("book/10.md", "# Home\n\nShe *slept*.")
    site.write("book/2.md", "---\ntitle: Away\ntension: 7\n---\nShe\nleft.\n\nFor [good](x).")
    site.write("book/prologue.txt", "Before.")
    site.write("book/README.md", "About this folder.")
    story = read_story([site.root / "book"])
    assert Routes(story).default_route == ("prologue", "Away", "Home")
    away = story.passages["Away"]
    assert (away.prose, away.tags, away.line_at(away.prose.index("left"))) == (
        "She left.\n\nFor good.",
        ("tension:7",),
        6,
    )


@pytest.mark.parametrize(
    ("name", "text", "chapters"),
    [
        ("Ferry.md", "# Ferry\n\n## One\nA.\n### Scene\nB.\n## One\nC.", ("One", "One (2)")),
        ("Ferry.md", "One\n===\nA.\n\nTwo\n===\nB.", ("One", "Two")),
        (
            "Ferry.txt",
            "CHAPTER I\n\nChapter one was dull.\n\nChapter 2: Tea\nB.",
            ("CHAPTER I", "Chapter 2: Tea"),
        ),
    ],
)
def test_one_file_is_divided_at_its_headings(site, name, text, chapters):
    story = read_story([site.write(name, text)])
    assert (story.title, Routes(story).default_route) == ("Ferry", chapters)


def test_allpaths_routes_are_put_together_again(site):
    for number, (text, last) in enumerate([("Go north [unselected].", "n"), ("[unselected] Go south.", "s")]):
        route = (
            f"====\nLength: 2 passages\n====\n\n[PASSAGE: q]\n\nWait. {text}\n\n[PASSAGE: {last}]\n\nThere.\n"
        )
        site.write(f"dist/allpaths-metadata/path-{number}.txt", route)
    site.write(
        "dist/allpaths-passage-mapping.json", {"id_to_name": {"q": "Quay", "n": "North", "s": "South"}}
    )
    story = read_story([site.root / "dist"])
    assert story.passages["Quay"].source == "Wait. [[Go north->North]] [[Go south->South]]."
    assert (story.start, Routes(story).total) == ("Quay", 2)


@pytest.mark.parametrize(
    ("name", "content", "words"),
    [
        ("s.tws", b"\x80\x02", "Twee Source Code"),
        ("s.docx", b"PK\0", "save it again"),
        ("s.twee", "", "no story here"),
        ("s.html", "<p>A web page.</p>", "no story here"),
        ("s.html", STORY_DATA[:-40], "stops in the middle"),
        ("s.json", '{"passages": [{"text": "x"}]}', "name is missing"),
        ("s.json", '{"passages": [', "not valid JSON"),
        ("s.txt", "Length: 3 passages\n[PASSAGE: a]\nText.", "stops before its last passage"),
    ],
)
@pytest.mark.parametrize("as_folder", [False, True])
def test_what_cannot_be_read_is_refused_with_a_remedy(site, name, content, words, as_folder):
    file = site.write(f"story/{name}", content)
    with pytest.raises(StoryBibleError) as refusal:
        read_story([file.parent if as_folder else file])
    assert words in str(refusal.value)


def test_every_corpus_story_gives_its_passages_and_start(corpus):
    expectations = sorted(corpus.glob("stories/*/expected*.json"))
    assert expectations
    for file in expectations:
        expected = json.loads(file.read_text(encoding="utf-8"))
        for paths in ([file.parent / name for name in expected["files"]], [file.parent]):
            story = read_story(paths)
            assert (story.title, story.start) == (expected["title"], expected["start"])
            assert sorted(story.passages) == sorted(expected["passages"])
            found = structure_findings(story, Routes(story))
            assert not {finding.kind.code for finding in found} & {
                "broken-link",
                "unclosed-markup",
                "duplicate-passage",
            }


def test_the_novel_is_the_same_from_twee_and_from_allpaths(corpus):
    twee, allpaths = (read_story([corpus / "nanowrimo" / folder]) for folder in ("story", "allpaths"))
    for routes in (Routes(twee), Routes(allpaths)):
        assert (len(routes.reachable - routes.asides), len(routes.endings), routes.total) == (63, 35, 62)
    assert all(passage.source == twee.passages[name].source for name, passage in allpaths.passages.items())


def test_twee_that_names_another_formats_name_is_still_twee(site):
    story = read_story(
        [site.write("s.twee", ':: StoryData\n{"format": "markdown"}\n:: Start\n[[End]]\n:: End\nTea.')]
    )
    assert [link.target for link in story.passages["Start"].links] == ["End"]
