"""Titles, parts, chapters and scenes, and what is bound with a story without being it."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from storybible.formats.loader import read_story
from word_files import docx, paragraph

TEXT = "The river rose all that night, and nobody in the mill slept."
LONG = " ".join([TEXT] * 30)


def read(site, *blocks, name="book.txt"):
    content = docx(*map(paragraph, blocks)) if name.endswith(".docx") else "\n\n".join(blocks)
    return read_story([site.write(name, content)])


@pytest.mark.parametrize("name", ["book.txt", "book.md", "book.docx"])
@pytest.mark.parametrize(
    "headings",
    [
        ["CHAPTER ONE", "CHAPTER TWO", "Chapter One Hundred and Three"],
        ["Prologue", "1", "2", "Epilogue"],
        ["One", "Two", "Three"],
        ["Erstes Kapitel", "2. Kapitel"],
        ["Chapitre premier", "Chapitre 2 : Le moulin"],
        ["Глава первая", "Глава вторая"],
        ["第一章 水闸", "第十二章"],
        ["PART I", "PART II"],
    ],
    ids=lambda headings: headings[1],
)
def test_typed_headings_divide_every_format_alike(site, name, headings):
    story = read(site, *(block for heading in headings for block in (heading, TEXT)), name=name)
    assert {title: passage.prose for title, passage in story.passages.items()} == dict.fromkeys(
        headings, TEXT
    )


@pytest.mark.parametrize(
    "blocks",
    [
        ["She wrote a list.", "1. Rope", "For the well.", "2. Oil", LONG],
        [LONG, "1", TEXT, "2", TEXT],
        [
            "He opened the book at\nchapter I. and read it\nto the end.",
            "Chapter 3 of the manual said so.",
            TEXT,
        ],
        [TEXT, "Part one of the plan was simple.", TEXT, "Part Time", TEXT, "Book Club", TEXT],
    ],
    ids=["a list", "a countdown", "sentences", "words"],
)
def test_what_only_looks_like_a_heading(site, blocks):
    assert list(read(site, *blocks).passages) == ["book"]


def test_numbers_in_a_chapters_own_file_are_its_scenes(site):
    for name in ("Chapter 1", "Chapter 2"):
        site.write(f"story/{name}.md", f"1\n\n{TEXT}\n\n2\n\n{TEXT}")
    assert site.json("inspect")["default_route"] == ["Chapter 1", "Chapter 2"]


def test_a_title_below_the_number_joins_it_and_a_dateline_or_speech_does_not(site):
    assert list(read(site, "I", "THE LOCK", TEXT, "II", "The Weir", TEXT).passages) == [
        "I: THE LOCK",
        "II: The Weir",
    ]
    story = read(site, "Chapter 1", "London, 1850", TEXT, "Chapter 2", "“Stop”", TEXT)
    assert [passage.prose for passage in story.passages.values()] == [
        f"London, 1850\n\n{TEXT}",
        f"“Stop”\n\n{TEXT}",
    ]


def test_front_and_back_matter_is_left_out_and_the_author_is_told(site):
    front = "THE MILL", "by Ada Quill", "Copyright © 2020 Ada Quill. All rights reserved."
    contents = "Contents", "Chapter 1: Rain 3", "Chapter 2: Sun 9"
    back = "Acknowledgements", "Thanks to Zebulon."
    read(site, *front, *contents, "Chapter 1", LONG, "Chapter 2", LONG, *back, name="story/book.txt")
    report = site.json("inspect")
    assert (report["title"], report["default_route"]) == ("THE MILL", ["Chapter 1", "Chapter 2"])
    for command in ("inspect", "init"):
        said = " ".join(site.run(command).stdout.split())
        assert ("was taken for a title page" in said, "“Acknowledgements” was taken" in said) == (True, True)
    site.write("canon.yml", "order: [Acknowledgements]")
    assert "Acknowledgements" in site.json("inspect")["default_route"]


@pytest.mark.parametrize("opening", [["Rain fell."], ["The Mill", LONG], ["The Mill", "#spoiler ahead"]])
def test_an_untitled_opening_is_story_and_so_is_one_that_may_mark_a_spoiler(site, opening):
    assert list(read(site, *opening, "Chapter 1", LONG, "Chapter 2", LONG).passages) == [
        "book",
        "Chapter 1",
        "Chapter 2",
    ]


def test_a_chapter_in_the_middle_may_be_called_dedication(site):
    story = read(site, "# Rain", TEXT, "# Dedication", TEXT, "# Sun", TEXT, name="book.md")
    assert list(story.passages) == ["Rain", "Dedication", "Sun"]


@pytest.mark.parametrize("name", ["story/book.md", "story/book.docx"])
@pytest.mark.parametrize("mark", ["* * *", "#", "⁂", "~~~", "- - -"])
def test_a_scene_break_is_drawn_and_parts_those_who_meet(site, name, mark):
    read(site, "“Go,” said Odo. Odo ran.", mark, "“Stay,” said Edda. “No,” said Wat.", name=name)
    assert '<hr class="sb-scene-break">' in site.build().html("passages/book")
    assert (
        "most often with Wat." in site.text("characters/edda"),
        "Edda" in site.text("characters/odo"),
    ) == (True, False)


def test_a_series_has_one_cast_and_its_chapters_are_named_within_their_books(site):
    site.write(
        "story/Book 1 - Lock/Chapter 1.md", "“Go,” said Odo. Odo was twelve years old. Odo had grey eyes."
    )
    site.write(
        "story/Book 2 - Weir/Chapter 1.md",
        "“Go,” said Odo. Odo was twenty-two years old. Odo had brown eyes.",
    )
    report = site.json("inspect")
    assert [(each["name"], each["book"]) for each in report["passages"]] == [
        ("Book 1, Chapter 1", "Book 1 - Lock"),
        ("Book 2, Chapter 1", "Book 2 - Weir"),
    ]
    assert [finding["subjects"] for finding in report["findings"]] == [["the colour of Odo's eyes"]]
    assert "Book 2 - Weir" in site.build().text("passages")


def test_a_quote_says_which_book_it_is_from(site):
    for book, titles in (("Book 1", ("Rain", "Sun")), ("Book 2", ("Snow", "Thaw"))):
        site.write(f"story/{book}.md", "".join(f"# {title}\n\n“Go,” said Odo.\n\n" for title in titles))
    assert "Book 1, Rain" in site.build().text("characters/odo")


def test_two_parts_do_not_excuse_an_age(site):
    first, second = "“Go,” said Odo. Odo was twelve years old.", "Odo was forty years old."
    read(site, "Part One", "Chapter 1", first, "Part Two", "Chapter 1", second, name="story/book.txt")
    [finding] = site.json("check")["findings"]
    assert finding["passage"] == "Part Two, Chapter 1"


def test_longform_gives_the_books_and_does_not_split_a_scene(site):
    for book in ("Lock", "Weir"):
        site.write(
            f"story/{book}/Index.md",
            f"---\nlongform:\n  title: {book}\n  scenes:\n  - Dawn\n  - - Out\n---\n",
        )
        site.write(f"story/{book}/Dawn.md", "[[Out]][[Index]]")
        site.write(f"story/{book}/Out.md", f"## Log\n\n{book} one.\n\n## Reply\n\nTwo.")
    assert [(p["name"], p["book"], p["part"]) for p in site.json("inspect")["passages"]] == [
        ("Lock, Out", "Lock", "Dawn"),
        ("Weir, Out", "Weir", "Dawn"),
    ]


BLOCKS = [
    "Chapter 1",
    "Chapter 2",
    "# Chapter 2",
    "## Rain",
    "PART ONE",
    "# Book 2",
    "1",
    "2",
    "Prologue",
    "* * *",
]


@given(st.lists(st.sampled_from([*BLOCKS, None]), max_size=12))
def test_no_jumble_of_headings_loses_or_repeats_a_sentence(tmp_path_factory, blocks):
    sentences = [f"It was day {number}, and {TEXT}" for number in range(len(blocks) + 2)]
    middle = (block or sentence for block, sentence in zip(blocks, sentences[1:], strict=False))
    text = "\n\n".join((sentences[0], *middle, sentences[-1]))
    file = tmp_path_factory.mktemp("book") / "book.md"
    file.write_text(text, encoding="utf-8")
    told = "\n\n".join(passage.prose for passage in read_story([file]).passages.values())
    assert [each for each in told.split("\n\n") if each in sentences] == [
        each for each in sentences if each in text
    ]


@pytest.mark.parametrize(("number", "findings"), [(3, 1), (1, 0)])
def test_books_in_one_file_are_a_series_only_if_their_chapters_count_from_one(site, number, findings):
    rest = "“Go,” said Odo. The river rose all that night, and nobody in the mill slept. " * 9
    first = f"# Book I\n\n## Chapter 1\n\nOdo was twelve years old. {rest}\n\n## Chapter 2\n\n{rest}\n\n"
    site.write("story/mill.md", f"{first}# Book II\n\n## Chapter {number}\n\nOdo was forty years old. {rest}")
    assert len(site.json("check")["findings"]) == findings
