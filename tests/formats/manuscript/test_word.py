"""What Word shows, beyond the documents in word/."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from storybible.formats.loader import read_story
from word_files import HEADING_1, TITLE, docx, paragraph, run


def prose(site, *paragraphs, **parts):
    story = read_story([site.write("novel.docx", docx(*paragraphs, **parts))])
    return {name: passage.prose for name, passage in story.passages.items()}


def field(instruction, result):
    begin, separate, end = (
        f'<w:r><w:fldChar w:fldCharType="{s}"/></w:r>' for s in ("begin", "separate", "end")
    )
    return f"{begin}<w:r><w:instrText>{instruction}</w:instrText></w:r>{separate}{result}{end}"


@pytest.mark.parametrize(
    ("content", "shown"),
    [
        (run("See ") + field("REF mill", run("the mill")) + run("."), "See the mill."),
        (field(" TOC \\o ", run("The Lock 3")) + run("Rain."), "Rain."),
        (f"<w:r><w:ruby><w:rt>{run('みず')}</w:rt><w:rubyBase>{run('水')}</w:rubyBase></w:ruby></w:r>", "水"),
        (f"<w:sdt><w:sdtContent><w:smartTag>{run('Odo')}</w:smartTag></w:sdtContent></w:sdt>", "Odo"),
        (run("a") + "<w:r><w:tab/></w:r>" + run("b") + "<w:r><w:noBreakHyphen/></w:r>" + run("c"), "a b-c"),
        (run("Wall.") + f"<w:r><w:txbxContent>{paragraph('Box.')}</w:txbxContent></w:r>", "Wall.\n\nBox."),
    ],
    ids=["field", "contents", "ruby", "content control", "characters", "text box"],
)
def test_the_words_of_a_paragraph(site, content, shown):
    assert prose(site, paragraph(content)) == {"novel": shown}


def test_a_footnote_stays_with_its_chapter(site):
    noted = paragraph(run("Rain.") + '<w:r><w:footnoteReference w:id="1"/></w:r>')
    chapters = paragraph("One", HEADING_1), noted, paragraph("Two", HEADING_1), paragraph("Sun.")
    assert prose(site, *chapters, footnote="All day.") == {"One": "Rain.\n\nAll day.", "Two": "Sun."}


@pytest.mark.parametrize(
    ("style", "labels"),
    [
        ("upperRoman", ["XXI", "XXII"]),
        ("cardinalText", ["Twenty-one", "Twenty-two"]),
        ("decimal", ["21", "22"]),
    ],
)
def test_automatic_numbers(site, style, labels):
    numbering = (
        f'<w:abstractNum w:abstractNumId="0"><w:lvl w:ilvl="0"><w:start w:val="21"/><w:numFmt w:val="{style}"/>'
        '<w:lvlText w:val="Chapter %1"/></w:lvl></w:abstractNum><w:num w:numId="1"><w:abstractNumId w:val="0"/></w:num>'
    )
    chapter = '<w:p><w:pPr><w:numPr><w:numId w:val="1"/></w:numPr></w:pPr></w:p>' + paragraph("Rain.")
    assert list(prose(site, chapter, chapter, numbering=numbering)) == [f"Chapter {each}" for each in labels]


def test_a_title_in_two_paragraphs_is_no_chapter(site):
    front = paragraph("The Mill", TITLE), paragraph("A Novel", TITLE), paragraph("by Ada Quill")
    chapters = (
        each for name in ("Rain", "Sun") for each in (paragraph(name, HEADING_1), paragraph("It came."))
    )
    assert list(prose(site, *front, *chapters)) == ["Rain", "Sun"]


def test_a_flood_of_empty_paragraphs_is_refused(site):
    site.write("story/novel.docx", docx("<w:p/>" * 200_001))
    result = site.run("inspect")
    assert (result.exit_code, "limit of 200,000 paragraphs" in " ".join(result.output.split())) == (2, True)


WRAPPERS = ["ins", "hyperlink", "sdt", "sdtContent", "smartTag", "customXml", "fldSimple", "moveTo"]


@given(st.lists(st.tuples(st.lists(st.sampled_from(WRAPPERS), max_size=3), st.booleans()), max_size=6))
def test_no_wrapper_loses_a_word_or_keeps_a_deleted_one(tmp_path_factory, runs):
    content = run("Start")
    for number, (wrappers, is_deleted) in enumerate(runs):
        piece = run(f" w{number}")
        for tag in (*wrappers, *["del"] * is_deleted):
            piece = f"<w:{tag}>{piece}</w:{tag}>"
        content += piece
    file = tmp_path_factory.mktemp("word") / "a.docx"
    file.write_bytes(docx(paragraph(content)))
    kept = [f"w{number}" for number, (_, is_deleted) in enumerate(runs) if not is_deleted]
    assert read_story([file]).passages["a"].prose.split() == ["Start", *kept]
