"""Folders, such as vaults, in which only its contents tell a note from a chapter."""

import pytest

SCENE = '"Is the ferry in?" asked Maren.\n\nOdo looked out over the weir.\n\n"Not yet," he said.\n\n' * 8
QUIET = "The river rose all that night, and nobody in the mill slept.\n\n" * 12
HYPHENS = "- O barco chegou?\n\n- Ainda não, disse Odo.\n\nO rio subia.\n\n" * 8
SCRIPT = "**Maren:** Is the ferry in?\n\n**Odo:** I can't see it.\n\n**Maren:** Look again.\n"
DIARY = "".join(
    f"## {day}\n\n{'The river rose, and nobody slept. ' * 12}\n\nIt rained.\n\n" for day in "ABEFG"
)
SECRET = "Quillfeather poisoned the well, and the guild has hidden it ever since."
NOTES = {
    "bullets": f"# The Guild\n\n- Founded in 1802\n- **Head:** Odo\n\n{SECRET}\n",
    "fields": f"**Founded:** 1802\n**Seat**: The Mill\n\n{SECRET}\n",
    "a table": f"| Rank | Pay |\n|---|---|\n| Miller | Two crowns |\n\n{SECRET}\n",
    "topics": "".join(f"## {topic}\n\n{SECRET} {SECRET}\n\n" for topic in ("Ranks", "Rites", "Oaths", "Pay")),
}
SHEET = NOTES["bullets"]


def write(site, files):
    for name, text in files.items():
        site.write(name, text)


def read(site):
    return sorted(site.json("inspect")["default_route"])


@pytest.mark.parametrize("note", NOTES.values(), ids=NOTES)
def test_a_note_beside_the_chapters_is_known_by_its_layout(site, note):
    write(site, {"story/Rain.md": QUIET, "story/Snow.md": SCENE, "story/The Guild.md": note})
    assert read(site) == ["Rain", "Snow"]


@pytest.mark.parametrize("text", [QUIET, HYPHENS, SCRIPT, f"Place: The Mill\nTime: Dawn\n\n{SCENE}"])
def test_a_chapter_need_have_no_quotation_marks_and_may_have_a_header(site, text):
    write(site, {"story/Rain.md": text, "story/Snow.md": SCENE, "story/The Guild.md": SHEET})
    assert read(site) == ["Rain", "Snow"]


def test_a_diary_among_chapters_is_one_of_them(site):
    write(site, {"story/Hail.md": SCENE, "story/Rain.md": DIARY, "story/Snow.md": SCENE})
    assert {"Hail", "Snow"} < set(read(site))


def test_a_list_that_is_numbered_among_the_chapters_is_one_of_them(site):
    write(site, {"story/01.md": SCENE, "story/02.md": SHEET, "story/03.md": SCENE})
    assert len(read(site)) == 3


def vault(**more):
    sheets = {f"{shelf}/{name}.md": SHEET for shelf in ("01 Guilds", "02 Rites") for name in "ABEFG"}
    return (
        sheets | {"01 Guilds/Rumour.md": SECRET * 9, "Gods/1 Rain.md": SHEET, "Winds/East.md": SECRET} | more
    )


@pytest.mark.parametrize("has_settings", [True, False])
def test_a_vault_publishes_its_scenes_alone_even_if_git_has_none_of_its_settings(site, has_settings):
    write(site, vault() | {"Ferry/Dawn.md": SCENE, "Ferry/Dusk.md": SCENE, "Ferry/Night.md": QUIET})
    if has_settings:
        site.write(".obsidian/app.json", "{}")
    assert site.json("init")["story_files"] == ["Ferry/Dawn.md", "Ferry/Dusk.md", "Ferry/Night.md"]


def test_naming_the_whole_vault_reads_its_scenes_alone(site):
    write(site, {f"story/{name}": text for name, text in (vault() | {"02 Rites/Dawn.md": SCENE}).items()})
    assert read(site) == ["Dawn"]


@pytest.mark.parametrize("stray", [{}, {"Odds/Banter.md": SCRIPT}])
def test_no_story_is_made_of_a_vault_that_has_only_notes(site, stray):
    write(site, vault() | stray)
    refused = site.run("init")
    assert (refused.exit_code, "There is no story here" in refused.output) == (2, True)
    assert not (site.root / "canon.yml").exists()


def test_scenes_that_are_filed_as_notes_are_offered_and_read_only_when_named(site):
    write(
        site, vault() | {"Lore/Tales/Dawn.md": SCRIPT, "Lore/Tales/Dusk.md": SCRIPT.replace("ferry", "barge")}
    )
    said = " ".join(site.run("init").output.split())
    assert "Lore/Tales was left out: it reads like a story" in said
    assert site.json("init", "--story", "Lore/Tales")["story_files"] == [
        "Lore/Tales/Dawn.md",
        "Lore/Tales/Dusk.md",
    ]
    assert read(site) == ["Dawn", "Dusk"]
    again = site.run("init", "--story", "Gods")
    assert (again.exit_code, "already set up" in again.output) == (2, True)


def test_a_named_folder_of_nothing_but_notes_is_read_with_a_warning(site):
    write(site, {"story/Guild.md": SHEET, "story/Ranks.md": NOTES["a table"]})
    assert "These may be notes" in " ".join(site.run("inspect").stdout.split())
    assert len(read(site)) == 2


def test_where_each_scene_has_a_folder_its_draft_is_the_scene(site):
    for name in ("Dawn", "Dusk"):
        write(site, {f"story/{name}/Draft.md": f"# {name}\n\n{SCENE}".replace("ferry", name)})
        write(site, {f"story/{name}/Summary.md": SHEET})
    site.write("story/Night.md", SCENE)
    assert read(site) == ["Dawn", "Dusk", "Night"]
