"""Comments and hidden text are no prose, in any format."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from storybible.formats.loader import read_story
from storybible.formats.manuscript.comments import without_comments
from word_files import docx, paragraph, run

NOTE = "The thief is Zuzapo."
IN_MARKDOWN = [
    f"<!-- note\n\n# {NOTE}\n\n-->",
    f"%% note\n\n{NOTE} %%",
    f"<!-- 100%% {NOTE} -->",
    f"%% <!-- {NOTE} %%",
    f"{{>> {NOTE}\n\nOr is he? <<}}",
    f"{{--{NOTE}--}}",
    f"{{/* {NOTE} */}}",
    f"{{# {NOTE} #}}",
    f"{{#{NOTE}#}}",
    f"{{~~{NOTE}~>~~}}",
    f"[TODO: {NOTE}]",
    f'<span style="color: red; display:none">{NOTE}</span>',
    f"<div hidden>\n\n{NOTE}\n\n</div>",
    f"{{% comment %}}\n\n{NOTE}\n\n{{% endcomment %}}",
    f"\n\n[//]: # ({NOTE}\nOr is he?)\n\n",
    f"\n\n[comment]: <> ({NOTE} (Or is he?))\n\n",
    f'\n\n[note]: # "{NOTE}"\n\n',
    f"\n\n> [!todo] Later\n> {NOTE}\n>\n> Or is he?\nHe is.\n\n",
]
TWEE = ':: StoryData\n{{"format": "{}"}}\n\n:: Start\nMaren slept. {} She woke.'
IN_GAMES = [
    *(
        ("a.twee", TWEE.format(name, f"<!-- a\n\n{NOTE} -->"))
        for name in ("Harlowe", "SugarCube", "Chapbook", "Snowman")
    ),
    *(("a.twee", TWEE.format("SugarCube", f"/{mark} a\n\n{NOTE} {mark}/")) for mark in "*%"),
    ("a.twee", TWEE.format("Snowman", f"<% /* {NOTE} */ %>")),
    *(
        ("a.twee", TWEE.format("Chapbook", f"\n[{word}]\n{NOTE}\n[continue]\n"))
        for word in ("note", "todo", "note to myself")
    ),
    ("a.ink", f"Maren slept. // {NOTE}\n/* a\n\n{NOTE} */\nTODO: {NOTE}\nShe woke.\n-> END"),
    ("a.yarn", f"title: Start\n---\nMaren slept. // {NOTE}\n// {NOTE}\nShe woke.\n==="),
]


def prose(site):
    return " ".join(" ".join(p.prose for p in read_story([site.root / "story"]).passages.values()).split())


@pytest.mark.parametrize("comment", IN_MARKDOWN)
def test_a_comment_in_a_chapter(site, comment):
    site.write("story/1.md", text := f"Maren slept. {comment} She woke.")
    assert prose(site) == "Maren slept. She woke."
    [chapter] = read_story([site.root / "story"]).passages.values()
    assert chapter.line_at(chapter.prose.index("woke")) == text.count("\n") + 1


@pytest.mark.parametrize(("name", "text"), IN_GAMES)
def test_a_comment_in_a_game(site, name, text):
    site.write(f"story/{name}", text)
    assert prose(site) == "Maren slept. She woke."


@pytest.mark.parametrize("mark", ["%%", "<!--", "{>>", "{% comment %}", "<p hidden>"])
def test_a_comment_that_is_left_open_takes_the_rest_and_is_reported(site, mark):
    site.write("story/1.md", f"Maren slept.\n\nShe woke. {mark} from here\n\n{NOTE}")
    assert prose(site) == "Maren slept. She woke."
    assert [(f["code"], f["line"], f["subjects"]) for f in site.json("check")["findings"]] == [
        ("unclosed-comment", 3, ["1.md"])
    ]


def test_an_editors_changes_are_read_as_if_accepted(site):
    site.write("story/1.md", "Maren {~~dozed~>slept~~}. She {++soon ++}woke.")
    assert prose(site) == "Maren slept. She soon woke."


def test_google_docs_comments_go_with_their_anchors(site):
    site.write("story/book.txt", f"Maren[a][b] slept [sic].\n\nShe woke.\n[a]{NOTE}\nOr is he?\n[b]Yes.")
    assert prose(site) == "Maren slept [sic]. She woke."


@pytest.mark.parametrize(
    "text",
    [
        "Type `<!--` and wait.",
        "[a] Go left.\n\n[a] Go on.",
        "[Narrator]: Hush.",
        "> [!quote]\n> Hush.",
        "# One {#one}\n\n# Two {#two}",
        '<p class="a hidden door">Hush.</p>',
        "[Todo el mundo] lo sabe.",
    ],
)
def test_what_only_looks_like_a_comment_stays(text):
    assert without_comments(text) == (text, None)


@given(
    st.lists(st.sampled_from(["<!--", "-->", "%%", "`", "```", "\n", "word ", "[//]: # (", ")", "> [!todo]"]))
)
def test_lines_keep_their_numbers(pieces):
    text = "".join(pieces)
    kept, unclosed = without_comments(text)
    assert kept.count("\n") == (unclosed[0] - 1 if unclosed else text.count("\n"))


def formatted(text, properties):
    return run(text).replace("<w:r>", f"<w:r><w:rPr>{properties}</w:rPr>")


def test_words_hidden_text_however_it_is_hidden(site):
    styles = (
        '<w:style w:type="character" w:styleId="Aside"><w:rPr><w:vanish/></w:rPr></w:style>'
        '<w:style w:type="paragraph" w:styleId="Unseen"><w:rPr><w:vanish w:val="1"/></w:rPr></w:style>'
        '<w:style w:type="paragraph" w:styleId="Memo"><w:basedOn w:val="Unseen"/></w:style>'
    )
    document = docx(
        paragraph(
            run("Maren slept.")
            + formatted(NOTE, "<w:vanish/>")
            + formatted(NOTE, '<w:rStyle w:val="Aside"/>')
        ),
        paragraph(NOTE, "Memo"),
        paragraph(run(NOTE) + formatted("She woke.", '<w:vanish w:val="false"/>'), "Unseen"),
        paragraph(formatted("Twice.", "<w:webHidden/>") + '<w:r><w:footnoteReference w:id="1"/></w:r>'),
        footnote=formatted(NOTE, "<w:vanish/>"),
        more_styles=styles,
    )
    site.write("story/book.docx", document)
    assert prose(site) == "Maren slept. She woke. Twice."
