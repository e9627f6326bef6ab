import json

import pytest

from comparisons import CACHE, COMPARISONS, TWO_BRANCHES, findings, quotes, tell
from ollama_servers import FAULTS
from storybible.reading.judge import run as judge

NEVER, ALWAYS = "Odo never drank wine.", "Odo drank wine every night."
LASTING = ("character_identity", "character_identity")


def answer(label):
    return lambda request: {"label": label}


def question(request):
    return request["messages"][-1]["content"]


def verdicts(site):
    path = site.root / CACHE
    return json.loads(path.read_text(encoding="utf-8")).get("verdicts", {}) if path.exists() else {}


def tell_of_many(site, count):
    names = [f"Od{first}{second}x" for first in "aeiou" for second in "bgkmprt"][:count]
    tell(site, *(" ".join(line.replace("Odo", name) for name in names) for line in (NEVER, ALWAYS)))


def test_a_verdict_is_asked_once_and_then_shown_without_a_model(site, fake_ollama):
    tell(site, NEVER, ALWAYS)
    assert site.json("check")["findings"] == []
    fake_ollama.answer = answer("contradiction")
    result = site.json("check", "--judge", *fake_ollama.options)
    [conflict] = result["findings"]
    assert (conflict["code"], quotes(conflict)) == ("conflict", [NEVER, ALWAYS])
    assert "according to fake:1b" in conflict["message"]
    assert result["judge"] == {"judged": 1, "cached": 0, "failed": 0}
    asked = len(fake_ollama.chats)
    assert site.json("check", "--judge", *fake_ollama.options)["judge"]["cached"] == 1
    assert site.json("check")["findings"] == [conflict]
    assert ALWAYS in site.build().text("conflicts")
    assert len(fake_ollama.chats) == asked


@pytest.mark.parametrize("label", ["entailment", "neutral"])
def test_any_other_answer_is_no_finding(site, fake_ollama, label):
    tell(site, NEVER, ALWAYS)
    fake_ollama.answer = answer(label)
    assert site.json("check", "--judge", *fake_ollama.options)["findings"] == []
    assert len(verdicts(site)) == 1


def test_a_verdict_follows_its_words_and_lapses_when_they_change(site, fake_ollama):
    tell(site, NEVER, ALWAYS)
    fake_ollama.answer = answer("contradiction")
    site.run("check", "--judge", *fake_ollama.options)
    tell(site, f"It rained.\n\n{NEVER}", ALWAYS, TWO_BRANCHES)
    assert [finding["code"] for finding in findings(site, *COMPARISONS)] == ["differs-by-branch"]
    tell(site, NEVER, "Odo drank tea every night.")
    assert findings(site, *COMPARISONS) == []
    assert site.json("check", "--judge", *fake_ollama.options)["judge"]["judged"] == 1


def test_another_model_is_asked_afresh(site, fake_ollama):
    tell(site, NEVER, ALWAYS)
    fake_ollama.answer = answer("contradiction")
    site.run("check", "--judge", *fake_ollama.options)
    fake_ollama.models = ["wiser:9b"]
    fake_ollama.model, fake_ollama.answer = "wiser:9b", answer("neutral")
    assert site.json("check", "--judge", *fake_ollama.options)["findings"] == []


def test_the_author_can_overrule_the_model(site, fake_ollama):
    tell(site, NEVER, ALWAYS)
    site.write("canon.yml", {"intended": [{"first": "never drank", "second": "every night"}]})
    fake_ollama.answer = answer("contradiction")
    assert site.json("check", "--judge", *fake_ollama.options)["findings"] == []


def test_a_finding_says_what_was_made_of_its_quotes(site, fake_ollama):
    tell(site, NEVER, ALWAYS, types=LASTING, subject="Odo")
    site.write(CACHE, (site.root / CACHE).read_text().replace(ALWAYS, "Odo is a wine drinker.", 1))
    fake_ollama.answer = answer("contradiction")
    [conflict] = findings(site, "conflict", options=["--judge", *fake_ollama.options])
    assert "“Odo is a wine drinker”" in conflict["message"]


@pytest.mark.parametrize(
    ("first", "second", "types"),
    [
        ("Odo had grey eyes.", "Odo had brown eyes.", LASTING),
        ("Odo has a sword.", "Odo has a sword of black iron.", LASTING),
        ("Odo never drank wine.", "Odo's uncle drank wine every night.", LASTING),
        ("Odo was poor.", "Odo was now a rich man.", LASTING),
        ("Odo opened the gate.", "Odo shut the gate.", ("event", "event")),
    ],
)
def test_the_model_is_not_asked_what_is_already_plain(site, fake_ollama, first, second, types):
    tell(site, first, second, types=types, subject="Odo")
    assert site.run("check", "--judge", *fake_ollama.options).exit_code == 0
    assert fake_ollama.chats == []


@pytest.mark.parametrize("fault", FAULTS)
def test_a_failed_call_is_not_checked_and_never_cached(site, fake_ollama, fault):
    tell(site, NEVER, ALWAYS)
    fake_ollama.answer = lambda request: FAULTS[fault]
    timeout = ["--timeout", "0.3"] if fault == "time-out" else []
    result = site.run("check", "--judge", "--report", "report.md", *timeout, *fake_ollama.options)
    assert result.exit_code == 1
    report = (site.root / "report.md").read_text(encoding="utf-8")
    for shown in (result.stdout, report):
        assert "1 pair of statements could not be checked" in shown
    assert "No findings" not in result.stdout
    assert "No contradictions" not in report
    assert verdicts(site) == {}


def test_without_ollama_the_other_findings_are_still_shown(site, dead_host):
    tell(site, NEVER, f"{ALWAYS} [[Nowhere]]")
    result = site.run("check", "--judge", "--host", dead_host)
    assert result.exit_code == 1
    for shown in ("Nowhere", "could not be checked", "ollama serve"):
        assert shown in result.stdout


def test_one_failure_costs_one_pair(site, fake_ollama):
    tell_of_many(site, 3)
    fake_ollama.answer = lambda r: FAULTS["empty"] if "Odagx" in question(r) else {"label": "neutral"}
    assert site.json("check", "--judge", *fake_ollama.options)["judge"] == {
        "judged": 2,
        "cached": 0,
        "failed": 1,
    }
    fake_ollama.answer = answer("neutral")
    assert site.json("check", "--judge", *fake_ollama.options)["judge"] == {
        "judged": 1,
        "cached": 2,
        "failed": 0,
    }


def test_a_model_that_always_fails_is_given_up_on(site, fake_ollama):
    tell_of_many(site, 20)
    fake_ollama.answer = lambda request: FAULTS["server error"]
    assert site.json("check", "--judge", *fake_ollama.options)["judge"]["failed"] == 20
    assert len(set(map(question, fake_ollama.chats))) == judge.MOST_FAILURES_IN_A_ROW


def test_answers_survive_an_interruption(site, fake_ollama, monkeypatch):
    def interrupt(done, total):
        if done == 3:
            raise KeyboardInterrupt

    tell_of_many(site, 5)
    fake_ollama.answer = answer("neutral")
    monkeypatch.setattr("storybible.cli.check._show_progress", interrupt)
    assert site.run("check", "--judge", *fake_ollama.options).exit_code != 0
    assert len(verdicts(site)) == 3


def test_a_real_model_finds_a_contradiction_that_the_rules_miss(site, real_ollama):
    tell(site, NEVER, ALWAYS)
    assert findings(site, "conflict") == []
    result = site.json("check", "--judge", *real_ollama.options)
    assert result["judge"] == {"judged": 1, "cached": 0, "failed": 0}
    [conflict] = findings(site, "conflict")
    assert quotes(conflict) == [NEVER, ALWAYS]
    assert real_ollama.model in conflict["message"]
