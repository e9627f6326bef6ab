"""What `extract` reads, and what a rerun leaves alone."""

import json
import shutil

import pytest

from comparisons import CACHE
from extractions import BACKUP, FILE, FORD, MILL, QUAY, STORY, chapter, counts, entries, facts
from ollama_servers import Raw
from readings import asked, noting, passage_in, passages_read, question_in, reading
from sites import EXAMPLE
from storybible.cache import backup
from storybible.cache.parser import read_cache
from storybible.llm.extract.pieces import PIECE_BYTES
from storybible.llm.extract.questions import PROMPT_VERSION, TRUTH


def test_facts_reach_the_cache_and_the_site(site, model):
    result = site.run("extract")
    assert (result.exit_code, result.stdout.splitlines()[-1]) == (0, "Extracted 3 of 3, 0 failed.")
    assert "0 of 12 words read, about 1 minute left." in result.stderr
    assert facts(site) == {"Ford": [FORD], "Mill": [MILL], "Start": [QUAY]}
    mill = entries(site)["Mill"]
    assert (mill["model"], mill["prompt_version"], mill["tension"]) == (model.model, PROMPT_VERSION, 10)
    site.build()
    assert all(MILL in site.text(page) for page in ("characters/marrec", "characters/ysolde"))
    assert "<svg" in site.html("relationships")
    assert site.bible()["characters"]["Ysolde"]["variables"][0]["fact"] == FORD


def test_a_rerun_needs_no_server_and_leaves_the_bytes_alone(site, model, extracted, dead_host):
    site.write(FILE, "\ufeff" + STORY.replace("\n", "\r\n"))
    assert counts(site, "--host", dead_host) == (0, 3, 0)
    assert (site.root / CACHE).read_bytes() == extracted


def test_only_new_and_changed_passages_are_read(site, model, extracted):
    site.write(FILE, STORY.replace(" sold", " burned") + "\n:: Weir\nMarrec kept bees.\n")
    assert "changed  Ford\n      new  Weir\nWould read 2 passages" in site.run("extract", "--dry-run").stdout
    assert (model.chats, (site.root / CACHE).read_bytes()) == ([], extracted)
    assert counts(site) == (2, 2, 0)
    assert passages_read(model) == ["Marrec kept bees.", "Ysolde burned the boat."]
    assert counts(site, "--full") == (4, 0, 0)
    assert counts(site) == (0, 4, 0)


@pytest.mark.parametrize(("mill", "ford"), [("Weir", "Ford"), ("Ford", "Mill")])
def test_renaming_costs_nothing(site, model, extracted, mill, ford):
    site.write(
        FILE, f":: Start\n{QUAY}\n[[Mill->{mill}]]\n[[Ford->{ford}]]\n:: {mill}\n{MILL}\n:: {ford}\n{FORD}"
    )
    assert counts(site) == (0, 3, 0)
    assert facts(site) == {"Start": [QUAY], mill: [MILL], ford: [FORD]}
    assert entries(site)[mill]["facts"][0]["evidence"] == [{"passage": mill, "quote": MILL}]


def test_a_deleted_passage_takes_its_facts_along(site, extracted):
    site.write(FILE, STORY.partition(":: Ford")[0])
    assert "Removed 1 fact of 1 passage no longer in the story: “Ford”." in site.run("extract").stdout
    assert FORD not in (site.root / CACHE).read_text()


def test_whatever_is_removed_or_replaced_comes_back_without_a_model(site, model, extracted, dead_host):
    before = entries(site)
    for draft in (
        STORY.partition(":: Ford")[0],
        STORY.partition(":: Mill")[0],
        ":: Start\nMarrec kept bees.",
    ):
        site.write(FILE, draft)
        assert BACKUP in site.run("extract").stdout
    assert facts(site) == {"Start": ["Marrec kept bees."]}
    site.write(FILE, STORY)
    assert counts(site, "--host", dead_host) == (0, 3, 0)
    assert entries(site) == before


def edit(site, name, number):
    site.write(FILE, f"{STORY}\n:: {name}\nMarrec kept {number} bees.")
    assert counts(site)[2] == 0
    return (site.root / BACKUP).stat().st_size if number > 10 else 0


def test_the_backup_stops_growing_and_has_the_latest_readings(site, model, extracted, dead_host):
    sizes = [edit(site, "Weir", number) for number in range(10, 20)]
    assert len(set(sizes[backup.EARLIER_PER_PASSAGE + 1 :])) == 1
    edit(site, "Weir", 19 - backup.EARLIER_PER_PASSAGE)
    assert passages_read(model)[-1] == "Marrec kept 19 bees."


def test_the_backup_is_bounded_however_many_passages_come_and_go(site, model, extracted, monkeypatch):
    monkeypatch.setattr(backup, "EARLIER_BYTES", len(extracted))
    sizes = [edit(site, f"Weir {number}", number) for number in range(10, 30)]
    assert sizes[1] < sizes[-1] == sizes[-5] < sizes[1] + len(extracted)


def test_a_backup_that_is_past_the_limit_on_files_does_not_stop_an_extraction(
    site, model, extracted, monkeypatch
):
    stored = json.loads(extracted)
    readings = [stored["passage_extractions"]["Ford"] | {"content_hash": str(n)} for n in range(100)]
    site.write(BACKUP, stored | {"earlier_readings": {"Ford": readings}})
    monkeypatch.setattr("storybible.files.text.MAX_FILE_BYTES", 5 * len(extracted))
    edit(site, "Weir", 10)
    assert edit(site, "Weir", 11) < 5 * len(extracted)


def test_a_full_run_can_be_undone_even_if_it_took_two_tries(site, model, extracted):
    model.answer = lambda request: Raw({}, 500) if "sister" in passage_in(request) else noting()(request)
    assert counts(site, "--full") == (2, 0, 1)
    model.answer = noting()
    assert counts(site) == (1, 2, 0)
    assert facts(site)["Ford"] == []
    assert (site.root / BACKUP).read_bytes() == extracted


def test_new_passages_and_dry_runs_make_no_backup(site, model, extracted):
    site.write(FILE, STORY + "\n:: Weir\nMarrec kept bees.\n")
    assert counts(site) == (1, 3, 0)
    site.write(FILE, STORY)
    assert f"would be kept in {BACKUP}" in site.run("extract", "--dry-run").stdout
    assert not (site.root / BACKUP).exists()


@pytest.mark.parametrize("configured", [True, False])
@pytest.mark.parametrize("options", [[], ["--full"]])
def test_naming_one_chapter_reads_it_and_leaves_the_others_alone(site, model, configured, options):
    for number, text in enumerate((QUAY, MILL, FORD), 1):
        site.write(f"book/{number}.md", f"# Part {number}\n\n{text}")
    if configured:
        site.configure(story="book")
    assert counts(site, "--story", "book") == (3, 0, 0)
    model.chats.clear()
    for number in (2, 3):
        site.write(f"book/{number}.md", f"# Part {number}\n\nMarrec kept {number} bees.")
    assert site.json("extract", "--story", "book/2.md", *options)["removed"] == 0
    assert passages_read(model) == ["Marrec kept 2 bees."]
    assert facts(site) == {"Part 1": [QUAY], "Part 2": ["Marrec kept 2 bees."], "Part 3": [FORD]}
    assert counts(site, "--story", "book") == (1, 2, 0)


def test_an_older_draft_beside_the_story_does_not_keep_a_deleted_passage(site, model, extracted):
    shutil.move(FILE, "old.twee")
    site.write("new.twee", STORY.partition(":: Ford")[0])
    assert site.json("extract", "--story", "new.twee")["removed"] == 1
    assert FORD in (site.root / BACKUP).read_text()


def test_the_wrong_story_does_not_destroy_the_cache(site, model):
    shutil.copy(EXAMPLE["cache"], site.root)
    assert BACKUP in site.run("extract").stdout
    assert read_cache(site.root / BACKUP) == read_cache(EXAMPLE["cache"])


def test_another_model_keeps_the_work_of_the_first(site, model, extracted):
    assert f"Keeping 3 passages as read by {model.model}" in site.run("extract", "--model", "other").stdout
    assert (site.root / CACHE).read_bytes() == extracted


@pytest.mark.parametrize(
    "text",
    [
        " ".join(f"Marrec counted {n} eels." for n in range(400)),
        "".join(chr(0x4E00 + n) for n in range(3000)),
        " ".join(f"a{n}" for n in range(2000)),
    ],
    ids=["sentences", "unspaced", "one sentence"],
)
def test_a_long_passage_is_read_whole_in_pieces(site, model, text):
    site.write(FILE, f":: Start\n{text}")
    assert counts(site) == (1, 0, 0)
    assert max(len(piece.encode()) for piece in asked(model, "tension")) <= PIECE_BYTES * 1.4
    shown = "".join("".join(asked(model, "notes")).split())
    letters = iter(shown)
    assert all(letter in letters for letter in "".join(text.split()))
    assert len(shown) < 1.5 * len(text)


@pytest.mark.parametrize("edited", [0, 17, 42])
def test_editing_a_paragraph_rereads_about_one_piece(site, model, edited):
    model.answer = noting()
    site.write(FILE, chapter())
    assert counts(site) == (1, 0, 0)
    assert len(asked(model, "tension")) >= 9
    model.chats.clear()
    site.write(FILE, chapter(edited))
    assert counts(site) == (1, 0, 0)
    assert len(asked(model, "tension")) in (1, 2)


def test_an_edit_leaves_the_rest_of_a_chapters_entry_as_it_was(site, model):
    site.write(FILE, chapter())
    site.run("extract")
    before = entries(site)["Start"]["facts"]
    site.write(FILE, chapter(30))
    site.run("extract")
    after = entries(site)["Start"]["facts"]
    assert {fact["fact"] for fact in after} - {fact["fact"] for fact in before} == {"The tide turned."}
    assert 0 < sum(fact not in before for fact in after) < len(before) / 5


def test_the_main_characters_introductions_are_read_first_and_saved_before_the_rest(site, model):
    site.write(FILE, f"{chapter()}\n\nThen Ysolde came. All knew Ysolde, a miller.")
    saved = []

    def answer(request):
        if question_in(request)[0] == "notes" and (site.root / CACHE).exists():
            saved.append(facts(site)["Start"])
        return reading(worth="fact", subject={"about": "Ysolde"})(request)

    model.answer = answer
    site.run("extract")
    assert [
        "Marrec counted 0 eels." in first or "Ysolde" in first for first in asked(model, "notes")[:2]
    ] == [True] * 2
    assert "All knew Ysolde, a miller." in saved[0]
    assert len(asked(model, "notes")) - len(saved) == 4


def test_a_dry_run_estimates_the_time_from_the_last_long_run(site, model):
    site.write(FILE, chapter())
    assert "would take about 46 minutes, on two cores" in site.run("extract", "--dry-run").stdout
    site.run("extract")
    stored = json.loads((site.root / CACHE).read_text())
    assert stored["meta"]["words_per_minute"] > 1000
    site.write(CACHE, stored | {"meta": stored["meta"] | {"words_per_minute": 50}})
    assert "about 2.0 hours, at the last long run's pace" in site.run("extract", "--dry-run", "--full").stdout


def test_the_real_ollama_gives_facts_with_the_storys_words(site, model, real_ollama, monkeypatch):
    # The test model is too small to be sure of anything, so the usual check would rightly keep none of its notes.
    monkeypatch.setitem(TRUTH.thresholds, "yes", 0.1)
    told = "Ysolde was the miller of the town. Marrec was her brother, and he had a black beard."
    site.write(FILE, f":: Start\n{told}")
    assert counts(site, *real_ollama.options) == (1, 0, 0)
    entry = entries(site)["Start"]
    assert entry["model"] == real_ollama.model
    assert {fact.get("subject") for fact in entry["facts"]} & {"Marrec", "Ysolde"}
    assert all(fact["evidence"][0]["quote"] in told for fact in entry["facts"])
    # Only the server's likelihoods can give a rating between two digits'.
    assert entry["tension"] not in [round(digit * 10 / 9, 1) for digit in range(10)]
    assert counts(site, *real_ollama.options) == (0, 1, 0)
