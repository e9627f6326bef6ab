import pytest
from hypothesis import given
from hypothesis import strategies as st

from live import serving
from scrivener_projects import draft, item, rtf, write_project
from sites import Site
from storybible.errors import StoryBibleError
from storybible.formats.loader import read_story
from word_files import docx, paragraph

OUT = "“Cast off,” said Corvin. Ysolde untied the barge. Ysolde had brown eyes."
WEIR = "“Hold on,” said Ysolde, when the weir came into sight."


def prose(site):
    return {name: passage.prose for name, passage in read_story([site.root / "story"]).passages.items()}


def novel(site, **options):
    return write_project(
        site,
        draft(
            item("Title Page", text="<$PROJECTTITLE>\nby <$fullname>"),
            item(
                "The Lock",
                item("Dawn", text=OUT),
                item("Cut", text="Zebulon.", compiled=False),
                item("Dusk", text=WEIR),
            ),
            item("The Sea", item("Empty"), item("Last", text="It rained 🌧."), compiled=False),
        ),
        item("Characters", item("Ysolde Marsh", text="Eyes: blue\nShe fears Quillfeather.")),
        item("Templates", item("Corvin", text="Quillfeather.")),
        item("Trash", item("Corvin", text="Quillfeather."), kind="TrashFolder"),
        **options,
    )


@pytest.mark.parametrize("version", [2, 3])
def test_the_draft_is_read_in_the_binders_order_as_compile_would(site, version):
    novel(site, version=version)
    story = read_story([site.root / "story"])
    assert prose(site) == {"The Lock": f"{OUT}\n\n{WEIR}", "The Sea": "It rained 🌧."}
    assert (story.title, story.passages["The Lock"].scene_breaks) == ("Mill", (len(OUT) + 2,))


def test_a_sheet_in_the_binder_is_a_note_and_a_template_or_a_deleted_one_is_not(site):
    novel(site)
    [finding] = site.json("check")["findings"]
    assert [quote["quote"] for quote in finding["quotes"]] == ["eyes: blue", "Ysolde had brown eyes."]
    assert "She fears Quillfeather." in site.build().text("characters/ysolde")
    assert "Quillfeather" not in site.text("characters/corvin")
    assert site.build(audience="reader", full_text=True).files_with(["Quillfeather"]) == []


def test_scriveners_own_marks_are_no_prose(site):
    marked = (
        "<$Scr_Ps::0>Odo{\\Scrv_annot \\color={\\R=1.0} \\text=Ask\nZebulon.\\end_Scrv_annot} ran."
        "{\\Scrv_fn=Fast.\\end_Scrv_fn}<!$Scr_Ps::0>\nHe sat."
    )
    link = r'{\field{\*\fldinst{HYPERLINK "scrivcmt://A1"}}{\fldrslt %s}}'
    linked = r"{\rtf1\ansi " + f"{link % 'Edda'} met {link % 'Odo'} at the caf\\'e9." + "}"
    write_project(site, draft(item("One", text=marked), item("Two", text=linked)))
    assert prose(site) == {"One": "Odo ran.\n\nHe sat.\n\nFast.", "Two": "Edda met Odo at the café."}


def test_books_and_parts_in_the_binder(site):
    books = (item(f"Book {n}", item("Chapter 1", item("Scene", text=f"Day {n}."))) for n in (1, 2))
    write_project(site, draft(*books))
    assert list(prose(site)) == ["Book 1, Chapter 1", "Book 2, Chapter 1"]


def test_a_compiled_copy_beside_the_project_is_passed_over(site):
    novel(site)
    site.write("story/Mill.docx", docx(paragraph(OUT), paragraph(WEIR)))
    assert list(prose(site)) == ["The Lock", "The Sea"]


def test_nothing_is_written_into_a_project(site):
    novel(site, folder="Mill.scriv")
    before = {file: file.is_file() and file.read_bytes() for file in site.root.glob("Mill.scriv/**/*")}
    refused = site.run("init", "Mill.scriv")
    assert (refused.exit_code, "a folder of its own" in refused.output) == (2, True)
    assert "Ysolde" in site.build_as_initialised().text("characters")
    assert {
        file: file.is_file() and file.read_bytes() for file in site.root.glob("Mill.scriv/**/*")
    } == before


def test_saving_a_scene_updates_the_preview(site, tmp_path_factory):
    write_project(site, draft(item("One", text=OUT), item("Two", text=WEIR)))
    site.configure()
    with serving(site, tmp_path_factory.mktemp("serving")) as live:
        live.save("story/Mill.scriv/Files/Data/U2/content.rtf", rtf("The damsons fell."))
        assert b"damsons" in live.get("bible/passages/one/")


RTF_PIECES = [
    "{",
    "}",
    "\\",
    "\\u",
    "\\u-1",
    "\\u9999999",
    "\\'81",
    "\\uc",
    "\\bin",
    "\\pict",
    "\\par ",
    "a",
    "\\*",
]


@given(st.lists(st.sampled_from(RTF_PIECES), max_size=12).map("".join))
def test_damaged_text_is_read_or_refused_by_its_title(tmp_path_factory, jumble):
    site = Site(tmp_path_factory.mktemp("project"))
    file = write_project(site, draft(item("One", text="{\\rtf1 " + jumble), item("Two", text=WEIR)))
    try:
        said = list(read_story([file]).passages.values())[-1].prose
    except StoryBibleError as error:
        said = error.problem
    assert said in (WEIR, "The text of “One” is damaged.")
