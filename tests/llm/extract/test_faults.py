"""What `extract` saves and says when the model, the disk or the run fails."""

import errno
import os
import signal
import subprocess
import sys
import threading

import pytest

from comparisons import CACHE
from extractions import FILE, FORD, MILL, QUAY, STORY, chapter, counts, entries, facts
from ollama_servers import FAULTS, HANG, TRICKLE, Raw
from readings import copying, failing_on, noting, passage_in, passages_read, question_in, reading
from storybible.llm.extract.order import SHORT_RUN
from storybible.llm.ollama.client import ATTEMPTS


def start(*options, **popen):
    command = [sys.executable, "-m", "storybible", "extract", *options]
    return subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.PIPE, text=True, **popen)


@pytest.mark.parametrize("fault", FAULTS)
def test_a_fault_is_retried_reported_and_never_cached(site, model, fault):
    model.answer = failing_on("sister", FAULTS[fault])
    result = site.run("extract", "--timeout", 1 if FAULTS[fault] in (HANG, TRICKLE) else 60)
    assert result.exit_code == 1
    assert "Could not read “Mill”." in result.stdout
    assert result.stdout.endswith("Extracted 2 of 3, 1 failed.\n")
    assert list(map(passage_in, model.chats)).count(MILL) == ATTEMPTS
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
    assert counts(site) == (0, 0, 3)
    assert sum("ferryman" not in passage_in(chat) for chat in model.chats) == ATTEMPTS
    model.chats.clear()
    model.answer = copying
    assert counts(site) == (3, 0, 0)
    assert QUAY not in passages_read(model)


def test_no_server_and_no_model_each_get_one_message(site, model, dead_host):
    for options, remedy in ((("--host", dead_host), "ollama serve"), (("--model", "big"), "ollama pull big")):
        result = site.run("extract", *options)
        assert (result.exit_code, result.stderr.count("\n"), remedy in result.stderr) == (2, 1, True)
    assert model.model in result.stderr
    assert not (site.root / CACHE).exists()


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
    assert len(before) > 3
    assert not any(request["messages"] in before for request in model.chats)
    assert not list(site.root.glob(".*.journal"))


@pytest.mark.parametrize("kind", ["kind", "details", "tension"])
def test_a_failed_question_costs_no_other_answer_and_is_asked_again_alone(site, model, kind):
    claim = QUAY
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
    assert result.stdout.count("ollama pull qwen3:4b-instruct") == is_memory


@pytest.mark.parametrize("stop", [signal.SIGINT, signal.SIGKILL])
def test_a_stopped_run_keeps_what_it_read_and_resumes(site, model, stop):
    site.write(
        FILE, "\n".join(f":: P{n}\nMarrec was in inn {n}.\n[[P{n + 1}]]" for n in range(SHORT_RUN + 1))
    )
    last = threading.Event()

    def answer(request):
        if f"inn {SHORT_RUN}" in passage_in(request):
            last.set()
            return HANG
        return copying(request)

    model.answer = answer
    # A shell that runs the tests in the background would have them ignore Ctrl-C.
    with start(preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL)) as process:
        assert last.wait(60)
        process.send_signal(stop)
        said, warned = process.communicate(timeout=60)
    assert ("Stopped." in said, "Traceback" in warned) == (stop == signal.SIGINT, False)
    model.answer = copying
    assert counts(site) == (1, SHORT_RUN, 0)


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


@pytest.mark.parametrize("sign", ["fake:1b-cloud", "Fake:Cloud", "listed", "shown"])
def test_a_cloud_model_is_sent_nothing_unless_that_is_meant(site, model, monkeypatch, sign):
    if ":" in sign:
        model.models = [sign]
    else:
        getattr(model, sign)["remote_host"] = "https://models.example:443"
    options = ("--model", model.models[0])
    site.write(FILE, ":: Start\nMarrec was a ferryman. Marrec was a miller.")
    assert "--allow-cloud" in site.json("extract", *options)["error"]
    site.run("check", "--judge", *options)
    assert model.chats == []
    assert site.json("extract", *options, "--allow-cloud")["extracted"] == 1
    monkeypatch.setenv("STORYBIBLE_ALLOW_CLOUD", "true")
    assert site.json("extract", "--full", *options)["extracted"] == 1


def test_the_time_left_is_not_worked_out_from_answers_saved_earlier(site, model, monkeypatch):
    monkeypatch.setattr("storybible.llm.extract.progress.FEWEST_WORDS_TIMED", 100)
    monkeypatch.setattr("storybible.cli.extract.SECONDS_BETWEEN_LINES", 0)
    site.write(FILE, "\n\n".join(chapter().split("\n\n")[:12]))
    model.answer = lambda request: "" if question_in(request)[0] == "tension" else noting()(request)
    assert site.json("extract")["failed"] == 1
    model.answer = noting()
    assert "594 of 1,188 words read, about 5 minutes left" in site.run("extract").stderr
