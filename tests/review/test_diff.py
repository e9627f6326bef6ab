import pytest

from comparisons import CACHE, commit, tell
from storybible.files.git import git

GREY, BROWN, BOAT = "Odo had grey eyes.", "Odo had brown eyes.", "Odo owned a small boat."
LASTING = ("character_identity", "character_identity")
NOTHING = {"added": [], "removed": [], "changed": []}


def told(site, *arguments, part=None):
    result = site.json("diff", *arguments)
    result = result[part] if part else result
    return {key: [(change["text"], *change["details"]) for change in result[key]] for key in NOTHING}


@pytest.fixture
def story(site):
    tell(site, GREY, BOAT, types=LASTING, subject="Odo")
    commit(site)
    return site


def test_nothing_has_changed_straight_after_a_commit(story):
    assert told(story) == told(story, part="passages") == NOTHING
    assert story.run("diff").stdout == "The bible's names and facts are the same.\n"


def test_facts_and_names_are_gained_lost_and_reworded(story):
    tell(story, BROWN, "Odo had met Marrec.", types=LASTING, subject="Odo")
    assert told(story) == {
        "added": [("Marrec",), ("Odo had met Marrec.",)],
        "removed": [(BOAT,)],
        "changed": [(BROWN, f"was “{GREY}”")],
    }
    result = story.run("diff")
    assert result.exit_code == 0
    assert "“Odo had met Marrec.” (Second, story/story.twee:10)" in result.stdout
    assert "The bible gained 1 name and 1 fact; lost 1 fact; changed 1 fact." in result.stdout


def test_an_edit_that_is_not_yet_extracted_shows_on_its_fact(story):
    tell(story, "Odo slept.", BOAT)
    assert told(story)["changed"] == [(GREY, "its quote is no longer in the story")]
    assert told(story, part="passages")["changed"] == [("First",)]


def test_a_new_branch_turns_a_constant_into_a_variable(site):
    tell(site, "Odo rowed home.", "Odo sold the boat.", types=("event", "event"), subject="Odo")
    commit(site)
    twee = site.root / "story/story.twee"
    twee.write_text(
        twee.read_text().replace("[[on->Second]]", "[[on->Second]] [[Stay]]\n\n:: Stay\nThe end.")
    )
    assert told(site)["changed"] == [("Odo sold the boat.", "was a constant and is now a variable")]
    assert told(site, part="passages")["added"] == [("Stay",)]
    assert "The story had 1 route, and now has 2." in site.run("diff").stdout


def test_the_canon_file_counts(story):
    story.write("canon.yml", {"names": {"Odo Marsh": {"aliases": ["Odo"]}}, "reject": [BOAT]})
    assert told(story) == NOTHING | {"removed": [(BOAT,)], "changed": [("Odo Marsh", "was listed as “Odo”")]}


def test_a_renamed_passage_is_one_change(site):
    tell(site, GREY, BOAT)
    commit(site)
    twee = site.root / "story/story.twee"
    twee.write_text(twee.read_text().replace("Second", "Harbour"))
    assert told(site, part="passages") == NOTHING | {
        "changed": [("Harbour", "was called “Second”"), ("First",)]
    }


def test_any_revision_can_be_named_and_the_files_are_left_alone(story):
    git(story.root, "tag", "draft")
    tell(story, BROWN, BOAT, types=LASTING, subject="Odo")
    commit(story)
    assert told(story) == NOTHING
    assert told(story, "draft") == told(story, "HEAD~1") != NOTHING
    assert git(story.root, "status", "--porcelain") == b""


def test_a_story_that_has_moved_is_followed(story):
    story.configure()
    commit(story)
    (story.root / "story").rename(story.root / "chapters é")
    story.configure(story="chapters é/*.twee")
    assert told(story) == told(story, part="passages") == NOTHING
    commit(story)
    (story.root / "chapters é/story.twee").rename(story.root / "chapters é/all.twee")
    assert told(story) == told(story, part="passages") == NOTHING


def test_a_site_in_a_subfolder_is_compared_from_anywhere(story, monkeypatch):
    story.write(
        "web/mkdocs.yml", {"plugins": [{"story-bible": {"story": "../story", "cache": f"../{CACHE}"}}]}
    )
    commit(story)
    tell(story, BROWN, BOAT, types=LASTING, subject="Odo")
    monkeypatch.chdir(story.root / "web")
    assert told(story) == NOTHING | {"changed": [(BROWN, f"was “{GREY}”")]}


def test_everything_is_new_if_the_revision_had_no_story(site):
    site.write("README.md", "Soon.")
    commit(site)
    tell(site, GREY, BOAT, types=LASTING, subject="Odo")
    assert told(site)["added"] == [("Odo",), (GREY,), (BOAT,)]
    assert site.json("diff")["notes"] == []


def test_a_cache_that_was_damaged_then_is_said_to_be(story):
    story.write(CACHE, "{")
    commit(story)
    tell(story, GREY, BOAT, types=LASTING, subject="Odo")
    assert "The cache could not be read as it was then" in story.run("diff").stdout


def test_a_file_outside_the_repository_is_said_to_be(story, tmp_path_factory):
    canon = tmp_path_factory.mktemp("elsewhere") / "canon.yml"
    canon.write_text("ignore: [Odo]\n")
    assert "canon.yml is not in this repository" in story.run("diff", "--canon", canon).stdout


@pytest.mark.parametrize("revision", ["nowhere", "--output=x", "HEAD:story", "a b\n"])
def test_an_unknown_revision_is_bad_input(story, revision):
    result = story.run("diff", "--", revision)
    assert (result.exit_code, "Git has no commit called" in result.stderr) == (2, True)


def test_without_a_repository_or_a_commit_the_author_is_told_what_to_do(site):
    tell(site, GREY, BOAT)
    assert "git init" in site.json("diff")["error"]
    git(site.root, "init")
    assert "Commit your story first" in site.json("diff")["error"]


def test_an_ending_that_a_change_cuts_off_is_named(site):
    twee = ":: Start\n<<set $key to {}>><<if $key>>[[Stair]]<</if>> [[Home]]"
    twee += "\n:: Stair\n[[Roof]]\n:: Roof\nSky.\n:: Home\nTea."
    site.write("story/story.twee", twee.format("true"))
    site.configure()
    commit(site)
    assert site.json("diff")["cut_off"] == []
    site.write("story/story.twee", twee.format("false"))
    assert [(c["kind"], c["text"]) for c in site.json("diff")["cut_off"]] == [
        ("ending", "Roof"),
        ("passage", "Stair"),
    ]
    assert "No reader can now reach the ending “Roof”." in site.run("diff").stdout
    site.run("check", "--report", "report.md")
    report = (site.root / "report.md").read_text(encoding="utf-8")
    assert "**Cut off from readers (2)**\n\n- Roof (ending)" in report
    assert "**New, major:** No reader can reach “Stair”" in report
