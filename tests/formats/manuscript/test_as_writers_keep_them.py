"""Word documents, vaults, and chapters under the names and in the places that writers give them."""

import random

import pytest

from storybible.formats.loader import read_story
from word_files import CONTENTS, HEADING_1, HEADING_2, TITLE, docx, paragraph, run


def chapters(site):
    return site.json("inspect")["default_route"]


def prose(site):
    return {name: passage.prose for name, passage in read_story([site.root / "story"]).passages.items()}


@pytest.mark.parametrize(
    "names",
    [
        [
            "Prologue",
            "Chapter One",
            "Chapter Two",
            "Chapter Eleven",
            "Chapter Twenty",
            "Chapter Twenty-One",
            "Epilogue",
        ],
        ["The Prologue - Rain", "I", "II", "IV", "V", "IX", "X", "XL", "Epilogue (draft)"],
        ["chapter_iv", "chapter_v", "Chapter 6", "ChapterSeven", "CHAPTER IX"],
        ["First Night", "Second Night", "Third Night", "Fourth Night"],
        ["Arrival", "Bells", "C", "I Wake", "Mill", "One More Time", "Rain", "Snow", "Vi"],
        [
            "Prologue",
            "Part One/Chapter IX",
            "Part One/Chapter X",
            "Part Two/Chapter XI",
            "Part Four/Chapter L",
            "Epilogue",
        ],
    ],
    ids=["words", "Roman", "mixed", "ordinals", "no numbers", "folders"],
)
def test_files_are_in_reading_order(site, names):
    for name in random.Random(1).sample(names, len(names)):
        site.write(f"story/{name}.md", "Words.")
    assert chapters(site) == [name.rpartition("/")[2] for name in names]


def test_the_canon_file_sets_any_other_order(site):
    for name in ("a", "b", "c", "d"):
        site.write(f"story/{name}.md", f"# Night {name.upper()}\n\nWords.")
    site.write("canon.yml", "order:\n  - night c\n  - a.md\n  - Nihgt D\n")
    assert chapters(site) == ["Night C", "Night D", "Night A", "Night B"]
    [finding] = site.json("check")["findings"]
    assert (finding["line"], "Did you mean “Night D”?" in finding["message"]) == (4, True)


PARTS = "# Prologue\nRain.\n# Part One\n## Chapter 1\nA.\n### Noon\nB.\n## Chapter 2\nC.\n"
PARTS += "# Part Two\nA motto.\n## The Flood\nD."


@pytest.mark.parametrize(
    ("files", "expected"),
    [
        ([PARTS], ["Prologue", "Chapter 1", "Chapter 2", "Part Two", "The Flood"]),
        (
            ["# The Mill\n" + PARTS.replace("# ", "## ")],
            ["Prologue", "Chapter 1", "Chapter 2", "Part Two", "The Flood"],
        ),
        (["# Spring\n## Chapter 1\nA.\n# Summer\n## Chapter 2\nB."], ["Chapter 1", "Chapter 2"]),
        (["# Part One\n## Rain\nA.\n## Sun\nB.", "# Part Two\n## Snow\nC."], ["Rain", "Sun", "Snow"]),
        (["# Chapter 1\n## Dawn\nA.\n# Chapter 2\n## Dusk\nB."], ["Chapter 1", "Chapter 2"]),
    ],
    ids=["parts", "under a title", "parts with names", "a file for each part", "scenes"],
)
def test_parts_are_split_at_their_chapters(site, files, expected):
    for number, text in enumerate(files):
        site.write(f"story/{number}.md", text)
    assert chapters(site) == expected


def test_only_the_words_of_a_vault_are_prose(site):
    text = """---
created: {{date}}
---
[[People/Odo#Youth|The *miller*]] met [[People/Edda]] at [[Mill#Door]]. ^a1b2
![[map.png|300]] %% cut this? %%

%%
# Not a chapter
%%
> [!quote]
> She ==knew==, 100% so.

#draft #act/one
"""
    site.write("story/one.md", text)
    passage = read_story([site.root / "story"]).passages["one"]
    assert passage.prose == "The miller met Edda at Mill.\n\nShe knew, 100% so."
    assert passage.line_at(passage.prose.index("She")) == 11


def test_a_vaults_templates_and_notes_are_left_out(site):
    site.write("story/.obsidian/templates.json", {"folder": "Meta/Forms"})
    for name in ("Meta/Forms/scene", "Templates/day", "Gazetteer/Odo", "Book/one", "Book/one.mine"):
        site.write(f"story/{name}.md", "---\ndate: {{date:YYYY}}\ntitle: <% tp.file.title %>\n---\nWords.")
    assert chapters(site) == ["one", "one.mine", "Odo"]
    site.write("canon.yml", "leave_out: [gazetteer/, '*.mine', Reserch]")
    assert chapters(site) == ["one"]
    assert [finding["subjects"] for finding in site.json("check")["findings"]] == [["Reserch"]]
    assert [page.name for page in (site.build().out / "bible/passages").iterdir() if page.is_dir()] == ["one"]


COLLISION = "Before.\n<<<<<<< HEAD\nOurs.\n=======\nTheirs.\n>>>>>>> 1a2b3c4 (Edit)\nAfter.\n"


@pytest.mark.parametrize(
    ("name", "opening", "closing"),
    [
        ("a.md", "# Start\n\n", ""),
        ("a.twee", "\n:: Start\n", ""),
        ("a.ink", "-> Start\n== Start\n", "-> END"),
        ("a.yarn", "title: Start\n---\n", "==="),
    ],
)
def test_gits_conflict_markers_are_a_finding(site, name, opening, closing):
    site.write(f"story/{name}", opening + COLLISION + closing)
    [finding] = site.json("check")["findings"]
    assert (finding["code"], finding["passage"], finding["line"]) == ("merge-conflict", "Start", 4)
    assert finding["subjects"] == [name]
    assert prose(site)["Start"].split() == ["Before.", "Ours.", "Theirs.", "After."]


def test_a_row_of_marks_may_be_an_ornament(site):
    site.write("story/a.txt", "Rain\n=======\n\nOne.\n\n<<<<<<<\n\nTwo.")
    assert (site.json("check")["findings"], chapters(site)) == ([], ["Rain"])


def test_a_chapter_that_is_added_beside_the_others_after_init_is_read(site):
    for name in ("Chapter One.txt", "README.txt"):
        site.write(name, "Words.")
    site.run("init")
    for name in ("Chapter Two.txt", "Chapter Three.txt", "Prologue.txt"):
        site.write(name, "More words.")
    assert chapters(site) == ["Prologue", "Chapter One", "Chapter Two", "Chapter Three"]


def test_a_word_document_is_read_as_if_its_changes_were_accepted(site):
    edited = (
        run("Odo had ")
        + "<w:del><w:r><w:delText>blue</w:delText></w:r></w:del>"
        + f"<w:ins>{run('grey')}</w:ins>"
    )
    remarked = '<w:commentRangeStart w:id="0"/>' + run(" eyes.") + '<w:r><w:commentReference w:id="0"/></w:r>'
    moved = f"<w:moveFrom>{run('Gone. ')}</w:moveFrom><w:moveTo>{run('Odo *sang* &lt;b&gt;.')}</w:moveTo>"
    split = '<w:pPr><w:rPr><w:del w:id="5"/></w:rPr></w:pPr>' + run("It was ")
    document = docx(
        paragraph("The Mill", TITLE),
        paragraph("Chapter One 3", CONTENTS),
        paragraph("Part One", HEADING_1),
        paragraph("Chapter One", HEADING_2),
        paragraph(edited + remarked),
        paragraph(""),
        paragraph(moved + "<w:r><w:br/></w:r>" + run("1. A line.")),
        paragraph("Chapter Two", HEADING_2),
        *(paragraph(split), paragraph("late.")),
        paragraph(run("Odo had brown eyes.") + '<w:r><w:footnoteReference w:id="1"/></w:r>'),
        comment="Too plain?",
        footnote="So they say.",
    )
    site.write("story/novel.docx", document)
    site.write("story/~$novel.docx", b"\0lock")
    assert prose(site) == {
        "Chapter One": "Odo had grey eyes.\n\nOdo *sang* <b>.\n1. A line.",
        "Chapter Two": "It was late.\n\nOdo had brown eyes.\n\nSo they say.",
    }
    assert site.json("inspect")["title"] == "The Mill"
    assert "(Chapter Two, story/novel.docx, paragraph 2)" in " ".join(site.run("check").stdout.split())
    assert "novel.docx, paragraph 2" in site.build().text("conflicts")


def test_a_word_copy_of_the_chapters_is_passed_over_and_a_further_chapter_is_not(site):
    first, second = (
        "Odo had ground the town's corn for *forty* years.",
        "The flood came down in the night, without warning.",
    )
    site.write("story/1.md", first)
    site.write("story/2.docx", docx(paragraph(second)))
    site.write("story/book.docx", docx(paragraph(first.replace("*", "").replace("'", "’"))))
    assert prose(site) == {"1": first.replace("*", ""), "2": second}


def test_a_word_document_with_no_styles_is_split_at_its_chapter_lines(site):
    site.write("story/novel.docx", docx(*map(paragraph, ("CHAPTER I", "One.", "CHAPTER II", "Two."))))
    assert prose(site) == {"CHAPTER I": "One.", "CHAPTER II": "Two."}


@pytest.mark.parametrize(
    ("files", "remedy"),
    [
        (["story/Novel.scriv/Novel.scrivx"], "Open the project in Scrivener"),
        (["story/novel.doc"], "Save As › Word Document"),
        (["story/novel.docx"], "save it again"),
    ],
)
def test_what_cannot_be_read_says_how_to_export_it(site, files, remedy):
    for name in files:
        site.write(name, "Words.")
    result = site.run("init")
    assert (result.exit_code != 0, remedy in result.output, files[0] in result.output) == (True, True, True)
