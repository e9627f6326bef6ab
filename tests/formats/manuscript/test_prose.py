from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from storybible.formats.loader import read_story
from storybible.formats.manuscript.prose import read_manuscript
from storybible.formats.raw import RawPassage, RawStory


@pytest.mark.parametrize(
    ("typed", "prose"),
    [
        ("She *ran*, __fast__, to snake_case_hill: 2 * 3.", "She ran, fast, to snake_case_hill: 2 * 3."),
        ("See [the *map*](m(1).png)![x](y.png) &amp; \\*go\\*.", "See the map & *go*."),
        ("    Indented, as *typed*.\n\n\tAnd again.", "Indented, as typed.\n\nAnd again."),
        ("A [Mill]{.smallcaps} {.x} and {a brace}.\n\n\\newpage", "A Mill and {a brace}."),
        ("See [the map][m].\n\n[m]: maps/one.png", "See the map."),
        ("Rain.^[All day.] Sun.[^a]\n\n[^a]: Brief.\n[^b]: Unused.", "Rain. Sun.\n\nAll day.\n\nBrief."),
        ("pov:: Odo\n\nHe was [age:: 9] `= this.x`then.", "He was 9 then."),
        ("| a | b |\n|---|---|\n| c | d |", "a b\n\nc d"),
        ("Cor&shy;vin\u2060 ran.", "Corvin ran."),
        ("[Narrator]: Hush", "[Narrator]: Hush"),
        ("One.\n\n~~~\n\n*Two*.\n\n* * *\n\nThree.", "One.\n\nTwo.\n\nThree."),
        ("Pack:\n\n* rope\n* oil\n\n- Oui.\n\n3. Go", "Pack:\n\n• rope\n• oil\n\n- Oui.\n\n3. Go"),
        ("A.\n\n<!-- a\n\nnote -->\n\n<center>B &amp; C</center>\n\nD<br>E", "A.\n\nB & C\n\nD\nE"),
        ("> A [[Places/Quill|town]] and [[Odo]].", "A town and Odo."),
        ("Unwrapped.\nLines stay.", "Unwrapped.\nLines stay."),
        (
            f"It was\nwrapped by\nhand.\n\nThen {'lo' * 60}ng.",
            f"It was wrapped by hand.\n\nThen {'lo' * 60}ng.",
        ),
        (f"A verse,\nIn lines.\n\nThen {'lo' * 60}ng.", f"A verse,\nIn lines.\n\nThen {'lo' * 60}ng."),
    ],
)
def test_the_prose_is_what_a_reader_sees(site, typed, prose):
    assert read_story([site.write("one.md", typed)]).passages["one"].prose == prose


@pytest.mark.parametrize("step", ["  ", "\t", "> ", "- "])
def test_deep_nesting_loses_no_word(site, step):
    text = "".join(f"{step * depth}- w{depth}\n" for depth in range(200)) + "\nEnd."
    prose = read_story([site.write("one.md", text)]).passages["one"].prose
    assert [word for word in prose.split() if word[1:]] == [*(f"w{depth}" for depth in range(200)), "End."]


def test_only_real_headings_divide_a_book(site):
    text = "# One\n\n```\n# a note\n```\n\nA long\nparagraph\n---\n\n> # Quoted\n\n~~~\n\n"
    text += "# Two\n\n<!--\n# Cut\n-->\nEnd."
    passages = read_story([site.write("book.md", text)]).passages
    assert {name: (p.line, p.line_at(len(p.prose) - 1)) for name, p in passages.items()} == {
        "One": (1, 11),
        "Two": (15, 20),
    }


PIECES = [
    "word",
    " ",
    "\n",
    "\n\n",
    "*",
    "`",
    "```",
    "> ",
    "- ",
    "1. ",
    "# ",
    "<b>",
    "<!--",
    "-->",
    "[",
    "](x)",
    "\\",
]


@given(st.lists(st.sampled_from(PIECES), max_size=25).map("".join))
def test_any_jumble_of_markup_gives_lines_inside_the_file(text):
    chapter = RawPassage("One", text, Path("one.md"), 1, 2)
    passage = read_manuscript(RawStory(chapter.file, passages=[chapter])).passages["One"]
    assert passage.prose == passage.prose.strip()
    assert list(passage.line_marks) == sorted(passage.line_marks)
    assert all(
        at < len(passage.prose) and 2 <= line <= 2 + text.count("\n") for at, line in passage.line_marks
    )
