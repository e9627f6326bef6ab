"""Which of the files in an author's folder are the story."""

import shutil

import pytest

import small_story
from comparisons import commit
from sites import REPOSITORY
from storybible.files.git import git

TEXT = '"Hello," said Maren. She walked to the harbour, and waited there for the boat.\n'
LONG = TEXT * 10
# Each folder's files, in reading order. Those after a "!" are not the story.
FOLDERS = {
    "loose files": "Prologue.md 01.md 02.md Epilogue.md !agent.md !passwords.txt !Untitled_1.md !Untitled_2.md",
    "folders with any name": "chapters/01.md chapters/02.md !Personnages/Odo.md !2024-05-01.md !poems/01.md",
    "a prefix to sort by": "1-1-Chapter1.md 1-2-Chapter2.md 1-3-Between.md 2-1-Chapter3.md 3-0-Epilogue.md",
    "numbered notes": "01.md 02_Research.md 03.md !00-outline.md !99_notes.md !03_notes.md !outlines/01.md",
    "notes on each chapter": "book/ch1.md book/ch2.md !book/context/ch1.md !book/context/prologue.md",
    "spare copies": "1.md 2.md Epilogue.md !2_(old).md !2_rough_draft.md !Epilogue_draft.md !drafts/3.md !old/1.md",
    "a book that is all drafts": "Draft_2/01.md Draft_2/02.md !Draft_1/01.md !premise.md",
    "chapters that are all drafts": "ch1-draft.md ch2-draft.md !ideas.md",
    "parts": "Prologue.md Part_One/Rain.md Part_Two/Snow.md Epilogue.md !People/Odo.md !thoughts.md",
    "numbers that run on": "Spring/01.md Summer/02.md !Stories/01.md",
    "titles alone": "40_Days.md Arrival.md I_Wake.md The_Letter.md The_Old_Mill.md !Characters.md !World_Notes/Odo.md",
    "titles in a folder of their own": "Manuscript/Arrival.md Manuscript/Bells.md !Gazetteer/Mill.md !agent.md",
    "a vault's numbered shelves": "01_Manuscript/Arrival.md !02_Characters/Odo.md !03_Gazetteer/Mill.md",
    "another language": "Пролог.md Глава_1.md Глава_2.md !Заметки.md",
    "numbered outlines": "chapters/ch1.md chapters/ch2.md ch3.md ch4.md ch5.md !my-outlines-part1.md",
    "reports by chapter": "chapters/1.md !work/chapter-1/a.md !work/chapter-1/b.md !work/chapter-2/a.md",
    "a run of synopses": "01.md 02.md !plots/arc-1-rise-synopsis.md !arc-1-rise-synopsis.md !arc-2-fall-synopsis.md",
    "synopses that run on": "book/01.md !arc-1-rise-synopsis.md !arc-2-fall-synopsis.md !arc-2-fall-synopsis-draft.md",
    "scenes": "Ch_1_Scene_1_Rain.md Ch_1_Scene_2_The_Letter.md Ch_2_Scene_1.md Ch_2_Scene_2_Old_Mill.md",
    "scenes by figures": "01.1_Rain.md 01.2_The_Letter.md 02.md 02b.md 03.md",
    "numbers in words": "Chapter_One.md Chapter_One_Hundred_and_Two.md Chapter_Twenty.md Chapter_Twenty-One.md",
    "plurals": "Drafts/01.md Drafts/02.md !Summaries/Part_1_Events.md !Summaries/Part_2_Events.md !Diaries/01.md",
    "titled parts": "Part_1_Rain/01.md Part_2_A_Bad_Idea/02.md Part_3_Her_Version/03.md !Part_4_notes/04.md",
    "notes on a part": "Book_1/01.md !Book_1_old_research/02.md !Book_2_stray_ideas/03.md",
    "another series": "01.md 02.md 03.md !Chapter_2_from_my_editor.md !Act_3_problems.md !Book_2_ending.md",
    "a number twice": "01.md 02.md 03.md !03_v2.md !02_final.md",
    "notes at each end": "01.md 02.md 03.md !00_ideas_for_ending.md !04_Plot_twist.md",
    "a docs folder": "01.md !docs/contract.md",
}


def taken(site):
    return list(dict.fromkeys(passage["file"] for passage in site.json("inspect")["passages"]))


@pytest.mark.parametrize("files", FOLDERS.values(), ids=FOLDERS)
def test_init_takes_the_chapters_and_lists_the_rest(site, files):
    story = [name for name in files.split() if not name.startswith("!")]
    others = [name[1:] for name in files.split() if name.startswith("!")]
    for name in (*story, *others):
        site.write(name, LONG if name in story else TEXT * 5)
    listed = site.json("init")
    assert (sorted(listed["story_files"]), sorted(listed["left_out"])) == (sorted(story), sorted(others))
    assert taken(site) == story


def test_a_book_in_one_file_is_named_outright(site):
    site.write("The Mill.md", LONG)
    site.write("For Susan.md", TEXT)
    site.write("logins.md", "bank: hunter2\n" * 100)
    assert "For Susan.md" in site.run("init").stdout.partition("Left out")[2]
    site.write("Second thoughts.md", LONG)
    assert taken(site) == ["The Mill.md"]


def test_notes_that_come_after_init_are_left_too_and_a_likely_chapter_is_asked_about(site):
    site.write("01.md", LONG)
    site.run("init")
    for name in ("02.md", "notes.md", "The Wedding.md"):
        site.write(name, LONG)
    site.write("Bells.md", f"# Chapter 3\n\n{LONG}")
    site.write("Another way.md", f"# Chapter 2\n\n{TEXT}")
    assert taken(site) == ["01.md", "02.md", "Bells.md"]
    assert [(f["code"], f["file"]) for f in site.json("check")["findings"]] == [
        ("left-out", "The Wedding.md")
    ]
    assert "notes.md" in site.run("inspect").stdout.partition("Left out")[2]
    site.write("canon.yml", "order: [01.md, The Wedding, 02.md]")
    assert (taken(site), site.json("check")["findings"]) == (
        ["01.md", "The Wedding.md", "02.md", "Bells.md"],
        [],
    )


@pytest.mark.parametrize(
    ("chapters", "doubtful"),
    [
        (["Arrival.md", "Bells.md"], "The Ransom Note.md"),
        (["Chapter 1/Rain.md", "Chapter 2/Snow.md"], "Chapter 3/A Bad Idea.md"),
        (["01.md", "02.md"], "02 final.md"),
        (["01.md", "02.md"], "03 The Letter.md"),
    ],
)
def test_what_reads_like_a_chapter_is_never_left_in_silence(site, chapters, doubtful):
    for name in (*chapters, doubtful, "research/Mills.md"):
        site.write(f"story/{name}", LONG)
    assert [(f["code"], f["file"]) for f in site.json("check")["findings"]] == [
        ("left-out", f"story/{doubtful}")
    ]


@pytest.mark.parametrize("name", ["for Sarah.txt", "Introduction for my agent.md"])
def test_a_few_lines_among_the_chapters_are_not_one(site, name):
    for chapter in ("Arrival.md", "Bells.md"):
        site.write(f"story/{chapter}", LONG)
    site.write("story/Calm.md", TEXT)
    site.write(f"story/{name}", TEXT)
    assert taken(site) == ["story/Arrival.md", "story/Bells.md", "story/Calm.md"]


def test_init_points_out_a_folder_of_notes_that_the_setting_names(site):
    for name in ("chapters/01.md", "notes/a.md"):
        site.write(name, TEXT)
    site.configure(story=["chapters/", "notes/"])
    assert "`story:` names notes/, which is therefore published" in site.run("init").stdout


def test_a_spare_copy_of_some_passages_does_not_replace_them(site):
    site.write("story/main.twee", ":: Start\nHello. [[Mill]] [[Diary]]\n:: Mill\nThe new mill.")
    site.write("story/old/mill.twee", ":: Mill\nThe old mill.")
    site.write("story/notes/diary.twee", ":: Diary\nA page that players find.")
    found = site.json("inspect")
    assert [each["file"] for each in found["left_out"]] == ["story/old/mill.twee"]
    assert sorted(taken(site)) == ["story/main.twee", "story/notes/diary.twee"]


def test_a_file_that_opens_with_a_pandoc_block_is_not_taken_for_a_game(site):
    site.write("story/01.md", TEXT)
    site.write("story/part1.md", "::: {.part-title}\nPart One\n:::")
    assert "story/01.md" in taken(site)


def test_a_book_is_not_named_after_its_first_part(site):
    for name in ("Part 1/01.md", "Part 2/02.md"):
        site.write(f"The Mill/chapters/{name}", TEXT)
    assert site.json("inspect", "--story", "The Mill/chapters")["title"] == "The Mill"


def test_what_is_named_outright_is_read(site):
    for name in ("book/01.md", "book/notes.md", "asides/Rain.md", "outline.md"):
        site.write(name, TEXT)
    site.configure(story=["book", "book/notes.md", "asides", "outline.md"])
    assert taken(site) == ["book/01.md", "book/notes.md", "asides/Rain.md", "outline.md"]


def test_a_damaged_note_does_not_stop_the_book_and_a_damaged_chapter_does(site):
    site.write("story/01.md", TEXT)
    for name in ("research/map.pdf", "scribbles.txt"):
        site.write(f"story/{name}", b"\0\1\2")
    assert (taken(site), site.json("check")["findings"]) == (["story/01.md"], [])
    site.write("story/02.txt", b"\0\1\2")
    assert "02.txt" in site.json("inspect")["error"]


@pytest.mark.parametrize("state", ["no repository", "no commit", "committed", "no git"])
def test_what_git_ignores_is_read_only_if_it_is_named(site, monkeypatch, state):
    for name in ("01", "02", "03", "Part 2/04", "Part 2/05", "Part 3/06"):
        site.write(f"story/{name}.md", TEXT)
    site.write(".gitignore", "\\\r\n/story/02.md\r\nPart 3/\r\n")
    site.write("story/Part 2/.gitignore", "*.md\n!04.md")
    if state != "no repository":
        commit(site) if state == "committed" else git(site.root, "init")
    if state == "no git":
        monkeypatch.setenv("PATH", "")
    assert taken(site) == ["story/01.md", "story/03.md", "story/Part 2/04.md"]
    site.configure(story=["story/*.md", "story/02.md", "story/Part 3"])
    assert taken(site) == ["story/01.md", "story/02.md", "story/03.md", "story/Part 3/06.md"]


def test_git_has_the_last_word_on_what_it_ignores(site):
    for number in (1, 2, 3):
        site.write(f"story/{number}.md", TEXT)
    git(site.root, "init")
    site.write(".git/info/exclude", "3.md")
    commit(site)
    site.write(".gitignore", "2.md")
    commit(site)
    assert taken(site) == ["story/1.md", "story/2.md"]
    assert site.json("diff")["added"] == []


@pytest.mark.parametrize(("name", "rule"), [(".gitignore", "two.ink"), ("canon.yml", "leave_out: [two.ink]")])
def test_an_included_file_can_be_ruled_out_too(site, name, rule):
    site.write("story/main.ink", "INCLUDE two.ink\nHello.\n-> END")
    site.write("story/two.ink", "== secret\nZuzapo.\n-> END")
    site.write(name, rule)
    assert taken(site) == ["story/main.ink"]
    assert [finding["code"] for finding in site.json("check")["findings"]] == ["unread-file"]


@pytest.mark.parametrize("is_a_clone", [True, False], ids=["cloned", "downloaded"])
def test_a_copy_of_this_project_is_neither_the_story_nor_committed(site, is_a_clone):
    copy = site.root / "mkdocs-story-bible-main"
    shutil.copytree(REPOSITORY / "example", copy / "example")
    for name in ("pyproject.toml", "mkdocs.yml", "generator/storybible/__init__.py"):
        site.write(f"{copy.name}/{name}", (REPOSITORY / name).read_bytes())
    if is_a_clone:
        git(copy, "init")
    site.write("01.md", TEXT)
    listed = site.json("init")
    assert (listed["story_files"], listed["left_out"]) == (["01.md"], [copy.name])
    commit(site)
    assert copy.name not in git(site.root, "ls-files").decode()


@pytest.mark.parametrize(
    ("files", "story"),
    [
        (["01.md", "research/other.twee"], ["01.md"]),
        (["characters/odo.twee", "backup/main.twee", "drafts/main.twee"], ["characters/odo.twee"]),
        (["draft/main.twee", "premise.md"], ["draft/main.twee"]),
    ],
)
def test_a_game_among_research_or_backups_is_not_the_story(site, files, story):
    for name in files:
        site.write(name, small_story.TWEE if name.endswith(".twee") else TEXT)
    assert site.json("init")["story_files"] == story
