import errno
import json
import os
import shutil
import signal
import subprocess
import sys
import threading
from contextlib import suppress

import pytest

from comparisons import CACHE, commit
from ollama_servers import FAULTS, HANG, Raw
from readings import asked, copying, failing_on, noting, passage_in, passages_read, question_in, reading
from sites import EXAMPLE, REPOSITORY
from storybible.cache.reader import read_cache
from storybible.files.git import GitError, git
from storybible.llm.client import ATTEMPTS
from storybible.reading.extract import checking
from storybible.reading.extract.pieces import PIECE_BYTES
from storybible.reading.extract.reader import PROMPT_VERSION

QUAY, MILL, FORD = "Marrec was a ferryman.", "Ysolde was Marrec's sister.", "Ysolde sold the boat."
STORY = f":: Start\n{QUAY}\n[[Mill]]\n[[Ford]]\n\n:: Mill\n{MILL}\n\n:: Ford\n{FORD}\n"
FILE = "story/story.twee"
BACKUP = "story-bible-cache.backup.json"


@pytest.fixture
def model(site, stand_in):
    site.write(FILE, STORY)
    return stand_in


@pytest.fixture
def extracted(site, model):
    assert counts(site) == (3, 0, 0)
    model.chats.clear()
    return (site.root / CACHE).read_bytes()


def counts(site, *options):
    result = site.json("extract", *options)
    return result["extracted"], result["unchanged"], result["failed"]


def entries(site):
    return json.loads((site.root / CACHE).read_text(encoding="utf-8"))["passage_extractions"]


def facts(site):
    return {name: [fact["fact"] for fact in entry["facts"]] for name, entry in entries(site).items()}


def start(*options, **popen):
    command = [sys.executable, "-m", "storybible", "extract", *options]
    return subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.PIPE, text=True, **popen)


def test_facts_reach_the_cache_and_the_site(site, model):
    result = site.run("extract")
    assert (result.exit_code, result.stdout.splitlines()[-1]) == (0, "Extracted 3 of 3, 0 failed.")
    assert "[3/3] " in result.stderr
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


@pytest.mark.parametrize("fault", FAULTS)
def test_a_fault_is_retried_reported_and_never_cached(site, model, fault):
    model.answer = failing_on("sister", FAULTS[fault])
    result = site.run("extract", "--timeout", 1 if fault == "time-out" else 60)
    assert result.exit_code == 1
    assert "Could not read “Mill”." in result.stdout
    assert result.stdout.endswith("Extracted 2 of 3, 1 failed.\n")
    assert passages_read(model).count(MILL) == ATTEMPTS
    assert "Mill" not in entries(site)
    model.answer = copying
    assert counts(site) == (1, 2, 0)


def test_an_earlier_entry_stays_and_is_stale(site, model, extracted):
    site.write(FILE, STORY.replace("sister", "aunt"))
    model.answer = failing_on("aunt", FAULTS["empty"])
    assert counts(site) == (0, 2, 1)
    assert (facts(site)["Mill"], entries(site)["Mill"]["stale"]) == ([MILL], True)
    site.write(FILE, STORY)
    assert counts(site) == (0, 3, 0)
    assert (site.root / CACHE).read_bytes() == extracted


def test_a_full_run_that_fails_in_part_is_finished_by_the_next(site, model, extracted):
    model.answer = failing_on("sister", FAULTS["server error"])
    assert counts(site, "--full") == (2, 0, 1)
    assert facts(site)["Mill"] == [MILL]
    model.answer = copying
    assert counts(site) == (1, 2, 0)


def test_a_model_that_goes_away_is_not_asked_again_and_again(site, model):
    model.answer = lambda request: copying(request) if "ferryman" in passage_in(request) else Raw({}, 404)
    assert counts(site, "--workers", 1) == (1, 0, 2)
    assert FORD not in passages_read(model)


def test_no_server_and_no_model_each_get_one_message(site, model, dead_host):
    for options, remedy in ((("--host", dead_host), "ollama serve"), (("--model", "big"), "ollama pull big")):
        result = site.run("extract", *options)
        assert (result.exit_code, result.stderr.count("\n"), remedy in result.stderr) == (2, 1, True)
    assert model.model in result.stderr
    assert not (site.root / CACHE).exists()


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
    shown = "".join("".join(asked(model, "lines")).split())
    letters = iter(shown)
    assert all(letter in letters for letter in "".join(text.split()))
    assert len(shown) < 1.5 * len(text)


def chapter(edited=None):
    paragraphs = (
        f"Marrec counted {n} eels. "
        + ("The tide turned. " if n == edited else "")
        + f"It rained for {n} days"
        + " on and on" * 30
        + "."
        for n in range(60)
    )
    return ":: Start\n" + "\n\n".join(paragraphs)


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


@pytest.mark.parametrize("stop", [signal.SIGINT, signal.SIGKILL])
def test_a_run_stopped_within_a_chapter_asks_nothing_twice(site, model, stop):
    site.write(FILE, chapter())
    halfway = threading.Event()

    def answer(request):
        if "counted 30 eels" in passage_in(request):
            halfway.set()
            return HANG
        return noting()(request)

    model.answer = answer
    with start(preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL)) as process:
        assert halfway.wait(60)
        process.send_signal(stop)
        process.communicate(timeout=60)
    before = [request["messages"] for request in model.chats[:-1]]
    model.chats.clear()
    model.answer = noting()
    assert counts(site) == (1, 0, 0)
    assert len(before) > 20
    assert not any(request["messages"] in before for request in model.chats)
    assert not list(site.root.glob(".*.journal"))


@pytest.mark.parametrize("kind", ["language", "who", "tension", "summary"])
def test_a_failed_question_costs_no_other_answer_and_is_asked_again_alone(site, model, kind):
    claim = "The ferryman was Marrec."
    site.write(FILE, f":: Start\n{claim}")
    model.answer = reading(**{kind: FAULTS["server error"]})
    result = site.run("extract")
    assert (result.exit_code, "Could not read all of “Start”." in result.stdout) == (1, True)
    assert facts(site) == {"Start": [claim]}
    assert "only in part" in site.run("check").stdout
    model.chats.clear()
    model.answer = copying
    assert counts(site) == (1, 0, 0)
    assert {question_in(request)[0] for request in model.chats} - {"truth"} == {kind}
    assert "unfinished" not in entries(site)["Start"]


def test_a_check_that_fails_is_neither_a_yes_nor_a_no(site, model):
    site.write(FILE, f":: Start\n{QUAY} {FORD}")
    assert counts(site) == (1, 0, 0)
    site.write(FILE, f":: Start\n{QUAY} {FORD} {MILL}")
    model.answer = reading(truth=lambda _, claim: "Yes" if claim == QUAY else FAULTS["not JSON"])
    assert counts(site) == (0, 0, 1)
    assert facts(site) == {"Start": [QUAY, FORD]}
    assert "set_aside" not in entries(site)["Start"]


def test_a_bare_word_is_an_answer(site, model):
    model.answer = reading(truth="Yes.", tension="**0** Nothing happens.")
    assert counts(site) == (3, 0, 0)
    assert entries(site)["Mill"]["tension"] == 0


@pytest.mark.parametrize(
    ("error", "is_memory"),
    [
        ("model requires more system memory (13.1 GiB) than is available (6.2 GiB)", True),
        ("cudaMalloc failed: out of memory", True),
        ("error loading model: unable to allocate CPU buffer", True),
        ("llama runner process has terminated: signal: killed", True),
        ("runtime error: invalid memory address or nil pointer dereference", False),
    ],
)
def test_only_out_of_memory_stops_the_run_at_once(site, model, error, is_memory):
    model.answer = lambda request: Raw({"error": error}, 500)
    result = site.run("extract")
    assert (result.exit_code, len(model.chats) == 1) == (1, is_memory)
    assert result.stdout.count("ollama pull llama3.2:3b") == is_memory


def test_a_better_check_needs_no_second_reading(site, model, extracted, monkeypatch):
    cache = json.loads(extracted)
    cache["passage_extractions"]["Mill"] |= {"facts": [], "unfinished": True}
    site.write(CACHE, cache)
    monkeypatch.setattr(
        checking, "truth_question", lambda claim: f"Statement: {claim}\nIs the statement true?"
    )
    assert counts(site) == (1, 2, 0)
    assert {question_in(request)[0] for request in model.chats} == {"truth"}
    assert facts(site)["Mill"] == [MILL]


@pytest.mark.parametrize("stop", [signal.SIGINT, signal.SIGKILL])
def test_a_stopped_run_keeps_what_it_read_and_resumes(site, model, stop):
    model.answer = failing_on("boat", HANG)
    # A shell that runs the tests in the background would have them ignore Ctrl-C.
    with start("--workers", "1", preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL)) as process:
        assert any("[2/3]" in line for line in process.stderr)
        process.send_signal(stop)
        said, warned = process.communicate(timeout=60)
    assert ("Stopped." in said, "Traceback" in warned) == (stop == signal.SIGINT, False)
    model.answer = copying
    assert counts(site) == (1, 2, 0)


def test_a_full_disk_leaves_the_cache_as_it_was(site, extracted, monkeypatch):
    def full(descriptor):
        raise OSError(errno.ENOSPC, "No space left on device")

    site.write(FILE, STORY + "\n:: Weir\nMarrec kept bees.\n")
    monkeypatch.setattr(os, "fsync", full)
    result = site.run("extract")
    assert (result.exit_code, "No space left" in result.stderr) == (2, True)
    assert (site.root / CACHE).read_bytes() == extracted
    assert not list(site.root.glob(".*.tmp"))


def test_two_runs_at_once_leave_a_whole_cache(site, model):
    both = threading.Barrier(2, timeout=60)

    def in_step(request):
        both.wait()
        return copying(request)

    model.answer = in_step
    processes = [start("--workers", "1") for _ in range(2)]
    assert all(process.communicate()[0].endswith("3 of 3, 0 failed.\n") for process in processes)
    assert facts(site) == {"Ford": [FORD], "Mill": [MILL], "Start": [QUAY]}


@pytest.mark.parametrize(
    "content", ['{"passage_extractions": {"Start', '{"meta": {"format_version": 3}}', "[]"]
)
def test_a_damaged_or_newer_cache_is_never_overwritten(site, model, content):
    site.write(CACHE, content)
    result = site.run("extract", "--full")
    assert (result.exit_code, CACHE in result.stderr) == (2, True)
    assert (site.root / CACHE).read_text() == content


def test_two_authors_extractions_are_merged(site, model, extracted):
    site.write(".gitignore", ".*.lock")
    commit(site)
    for branch, text in (("one", "Marrec kept bees."), ("two", "Marrec kept goats.")):
        git(site.root, "checkout", "-b", branch, "HEAD~" if branch == "two" else "HEAD")
        site.write(f"story/{branch}.twee", f":: Weir {branch}\n{text}")
        site.run("extract")
        commit(site)
    with suppress(GitError):
        git(site.root, "-c", "user.name=A", "-c", "user.email=a@example.org", "merge", "one")
    assert "<<<<<<<" in (site.root / CACHE).read_text()
    assert counts(site) == (0, 5, 0)
    assert facts(site)["Weir one"] + facts(site)["Weir two"] == ["Marrec kept bees.", "Marrec kept goats."]


@pytest.mark.parametrize("name", "ABCDEFGHI")
def test_an_older_cache_is_imported_and_kept(site, model, corpus, name):
    old = (corpus / f"nanowrimo/caches/{name}.json").read_text(encoding="utf-8")
    site.write(CACHE, old)
    model.answer = lambda request: Raw({}, 404)
    result = site.json("extract", "--story", corpus / "nanowrimo/story")
    imported, kept, replaced, gone = (
        int(w.replace(",", "")) for w in result["notes"][0].split() if w[0].isdigit()
    )
    assert kept == sum(len(e["facts"]) + len(e.get("set_aside", [])) for e in entries(site).values())
    assert imported == kept + replaced + gone
    assert json.loads(
        (site.root / "story-bible-cache.legacy.json").read_text(encoding="utf-8")
    ) == json.loads(old)


@pytest.mark.parametrize("version", [1, 2])
def test_each_released_format_still_opens(site, version):
    site.build(cache=REPOSITORY / f"tests/fixtures/cache-v{version}.json")
    assert all(fact in site.text("characters/ysolde") for fact in (MILL, FORD))
    assert "Marrec was a pirate" in site.text("set-aside")


def test_the_first_formats_facts_stay_until_their_passage_is_read_again(site, model):
    first = REPOSITORY / "tests/fixtures/first-release"
    shutil.rmtree(site.root / "story")
    shutil.copytree(first / "story", site.root / "story")
    shutil.copy(first / CACHE, site.root)
    before = entries(site)
    site.write("story/more.twee", f":: Quay\n{QUAY}")
    assert counts(site) == (1, 21, 0)
    assert {name: entries(site)[name] for name in before} == before
    assert json.loads((site.root / CACHE).read_text(encoding="utf-8"))["meta"]["format_version"] == 2


def test_the_examples_cache_is_current_and_as_the_command_left_it(site, dead_host):
    cache = shutil.copy(EXAMPLE["cache"], site.root)
    site.configure(**EXAMPLE | {"cache": cache})
    assert counts(site, "--host", dead_host) == (0, 21, 0)
    assert (site.root / CACHE).read_bytes() == EXAMPLE["cache"].read_bytes()


def test_the_real_ollama_gives_facts_with_the_storys_words(site, model, real_ollama):
    happenings = (
        "Ysolde sold the boat. Marrec burned the old mill. Ysolde stole the silver key from the priest."
    )
    site.write(FILE, f":: Start\n{happenings}")
    assert counts(site, *real_ollama.options) == (1, 0, 0)
    entry = entries(site)["Start"]
    assert entry["model"] == real_ollama.model
    assert {fact.get("subject") for fact in entry["facts"]} & {"Marrec", "Ysolde"}
    assert all(fact["evidence"][0]["quote"] in happenings for fact in entry["facts"])
    # Only the server's likelihoods can give an answer between yes and no.
    assert any(0 < answer.get("yes", 0) < 1 for answer in entry["answers"][0].values())
    assert counts(site, *real_ollama.options) == (0, 1, 0)
