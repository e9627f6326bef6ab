"""The author's notes on people and places, and front matter that is not quite YAML."""

import pytest

STORY = (
    "“Hello,” said Mara. Mara had brown eyes. Mara was thirty years old. “Sit,” said Tom. “No,” said Wren."
)


def vault(site, note, name="Characters/Mara.md"):
    site.write(".obsidian/app.json", "{}")
    site.write("Chapters/01.md", STORY)
    site.write("Chapters/02.md", "“Home,” said Tom, and rowed to Eel Pot.")
    site.write(name, note)
    site.configure(story="Chapters")
    return site


def names(site):
    return {each["name"]: each["aliases"] for each in site.json("inspect")["names"]}


def conflicts(site):
    return [
        finding["subjects"][0] for finding in site.json("check")["findings"] if finding["code"] == "conflict"
    ]


def test_a_note_is_on_the_authors_page_and_nothing_of_it_reaches_readers(site):
    vault(site, "---\naliases: [Wren]\nborn: '[[Quillfeather]]'\n---\nShe *keeps* Quillfeather's <b>lock.")
    page = site.build(story="Chapters").text("characters/mara")
    assert ("She keeps Quillfeather's lock." in page, "Born Quillfeather" in page) == (True, True)
    assert names(site)["Mara"] == ["Wren"]
    site.build(story="Chapters", audience="reader", full_text=True)
    assert (site.files_with(["Quillfeather"]), "Wren" in site.text("characters/wren")) == ([], True)


@pytest.mark.parametrize(
    ("text", "is_shown"),
    [
        ("She keeps bees.", True),
        ("> [!spoiler]\n> She keeps bees.", False),
        ("She keeps bees for Zebulon.", False),
    ],
)
def test_readers_see_a_public_note_unless_it_gives_something_away(site, text, is_shown):
    vault(site, f"---\npublic: true\n---\n{text}")
    site.write("Chapters/03.md", "---\nspoiler: yes\n---\n“It was I,” said Zebulon.")
    site.build(story="Chapters", audience="reader")
    assert (bool(site.files_with(["keeps bees"])), site.files_with(["Mara.md"])) == (is_shown, [])


@pytest.mark.parametrize(
    ("note", "topics"),
    [
        ("---\neyes: blue\nage: 19\n---\n", ["the colour of Mara's eyes", "Mara's age"]),
        ("---\nEye_Colour: dark brown\nage: thirty\nhair: red\n---\n", []),
        ("**Eye color**: green\n", ["the colour of Mara's eyes"]),
        ("age:: 50\n", ["Mara's age"]),
        ("---\nage: 19 in the flashbacks\n---\n%%\neyes:: blue\n%%", []),
    ],
)
def test_the_story_is_checked_against_a_notes_properties(site, note, topics):
    assert sorted(conflicts(vault(site, note))) == sorted(topics)


def test_a_disagreement_with_a_note_is_shown_and_can_be_meant(site):
    assert "Your note · Characters/Mara.md, line 2" in vault(site, "---\neyes: blue\n---\n").build(
        story="Chapters"
    ).text("conflicts")
    site.write("canon.yml", "intended: [{first: 'eyes: blue', second: brown eyes}]")
    assert site.json("check")["findings"] == []


def test_the_canon_file_overrules_a_note_and_two_notes_cannot_share_an_alias(site):
    vault(site, "---\naliases: [Wren]\n---\n").write("canon.yml", "names: {Mara: {}, Wren: {}}")
    assert {"Mara", "Wren"} <= names(site).keys()
    site.write("canon.yml", "")
    site.write("Characters/Tom.md", "---\nalias: Wren\n---\n")
    assert {"Mara", "Tom", "Wren"} <= names(site).keys()


def test_a_note_says_what_a_name_is_and_invents_none(site):
    vault(site, "An inn.", "Places/Eel Pot.md").write("Characters/Zebulon.md", "Not written yet.")
    kinds = {each["name"]: each["kind"] for each in site.json("inspect")["names"]}
    assert (kinds["Eel Pot"], "Zebulon" in kinds) == ("place", False)


@pytest.mark.parametrize("name", ["Archive/Mara.md", "Characters/Mara.md"])
def test_a_note_that_was_put_aside_is_not_read(site, name):
    vault(site, "---\naliases: [Wren]\n---\n", name).write(".gitignore", "Characters/")
    assert "Wren" in names(site)


def test_a_note_that_cannot_be_read_is_a_finding(site):
    [finding] = vault(site, b"\0\1\2\0\0\3\xff").json("check")["findings"]
    assert (finding["code"], finding["file"]) == ("unread-file", "Characters/Mara.md")


@pytest.mark.parametrize(
    "mark", ["spoiler: yes", "tags: [[a]], spoiler", "draft: yes\ndraft: no", "tags:\n\t- draft"]
)
def test_a_bad_property_is_a_finding_and_cancels_no_mark(site, mark):
    site.write("story/1.md", STORY)
    site.write("story/2.md", f"---\ncharacters: [[Mara]], [[Tom]]\n{mark}\n---\nQuillfeather sang.")
    assert [(f["code"], f["line"]) for f in site.json("check")["findings"]] == [("bad-front-matter", 2)]
    assert site.build(audience="reader", full_text=True).files_with(["Quillfeather"]) == []
