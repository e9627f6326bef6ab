import json

import pytest

from comparisons import CACHE, COMPARISONS, TWO_BRANCHES, findings, quotes, tell
from ollama_servers import FAULTS, HANG, TRICKLE
from readings import asked, question_in, reading
from storybible.llm.judge import run as judge

NEVER, ALWAYS = "Odo never drank wine.", "Odo drank wine every night."
BRIDGES = ["She crossed the wooden bridge.", "She crossed the stone bridge."]
LASTING = ("character_identity", "character_identity")
SMALL_ENTAILMENT_MODEL = "cross-encoder/nli-deberta-v3-small"


@pytest.fixture
def model(fake_ollama):
    """Finds every statement lasting, and every pair an error."""
    fake_ollama.answer = reading(nature="lasting", both_true="No")
    return fake_ollama


def judged(site, model, *options):
    return site.json("check", "--judge", *model.options, *options)


def verdicts(site):
    path = site.root / CACHE
    return json.loads(path.read_text(encoding="utf-8")).get("verdicts", {}) if path.exists() else {}


def chapters(site, count):
    for number in range(count):
        habits = (f"Odo {verb} {number + 2} barrels of wine." for verb in ("owned", "sold", "hid"))
        site.write(f"story/{number}.txt", " ".join(habits))


def test_a_verdict_is_asked_once_and_then_shown_without_a_model(site, model):
    tell(site, NEVER, ALWAYS)
    assert site.json("check")["findings"] == []
    result = judged(site, model)
    [conflict] = result["findings"]
    assert (conflict["code"], quotes(conflict)) == ("conflict", [NEVER, ALWAYS])
    assert [step["passage"] for step in conflict["walkthrough"]] == ["Start", "First", "Second"]
    assert "according to fake:1b" in conflict["message"]
    assert result["judge"] == {"judged": 1, "cached": 0, "failed": 0}
    model.chats.clear()
    before = (site.root / CACHE).read_bytes()
    assert judged(site, model)["judge"] == {"judged": 0, "cached": 1, "failed": 0}
    assert site.json("check")["findings"] == [conflict]
    assert ALWAYS in site.build().text("conflicts")
    assert (model.chats, (site.root / CACHE).read_bytes()) == ([], before)


def test_the_items_of_a_list_are_not_compared(site, model):
    tell(site, "- Red wine from Tarn", "- White wine from Tarn")
    assert judged(site, model)["judge"]["judged"] == 0
    tell(site, "Odo had red wine from Tarn.", "Odo had white wine from Tarn.")
    assert judged(site, model)["judge"]["judged"] == 1


def test_a_no_is_kept_and_is_no_finding(site, model):
    tell(site, NEVER, ALWAYS)
    model.answer = reading(nature="lasting")
    assert (judged(site, model)["findings"], len(verdicts(site))) == ([], 1)


def test_a_claim_is_held_against_a_sentence_from_which_no_fact_was_read(site, model):
    tell(site, NEVER, "Rain fell.", types=LASTING, subject="Odo")
    tell(site, NEVER, "He sat down and drank his usual wine.")
    model.answer = reading(
        nature=lambda text, _: "lasting" if "never" in text else "happening", both_true="No"
    )
    [conflict] = findings(site, "conflict", options=["--judge", *model.options])
    assert quotes(conflict) == [NEVER, "He sat down and drank his usual wine."]


@pytest.mark.parametrize(
    ("first", "second", "shape", "lasting"),
    [
        ("Odo opened the gate.", "Odo shut the gate.", {}, "nothing"),
        (NEVER, "Odo drank the wine.", {"shape": TWO_BRANCHES}, "never"),
        ("Odo had grey eyes.", "Odo had brown eyes.", {}, "eyes"),
        ("Odo was a baker.", "Odo was killed by a baker.", {}, "baker"),
    ],
    ids=["two happenings", "a happening on another branch", "what a rule decides", "a death"],
)
def test_pairs_that_are_not_worth_asking_about(site, model, first, second, shape, lasting):
    tell(site, first, second, **shape)
    model.answer = reading(
        nature=lambda text, _: "lasting" if lasting in text else "happening", both_true="No"
    )
    assert (judged(site, model)["judge"]["failed"], asked(model, "both_true")) == (0, [])


def test_a_verdict_follows_its_words_and_lapses_when_they_change(site, model):
    tell(site, NEVER, ALWAYS)
    judged(site, model)
    tell(site, f"It rained.\n\n{NEVER}", ALWAYS, TWO_BRANCHES)
    assert [finding["code"] for finding in findings(site, *COMPARISONS)] == ["differs-by-branch"]
    tell(site, NEVER, "Odo drank tea every night.")
    assert findings(site, *COMPARISONS) == []
    assert judged(site, model)["judge"]["judged"] == 1


def test_an_edited_chapter_is_all_that_is_asked_about(site, model):
    chapters(site, 12)
    judged(site, model)
    model.chats.clear()
    site.write("story/5.txt", "Odo owned no wine at all.")
    assert judged(site, model)["judge"]["judged"] > 0
    assert all("no wine at all" in question_in(request)[1] for request in model.chats)


def test_a_new_link_brings_new_pairs(site, model):
    model.answer = reading(
        nature=lambda text, _: "lasting" if "never" in text else "happening", both_true="No"
    )
    tell(site, NEVER, ALWAYS, TWO_BRANCHES)
    assert judged(site, model)["findings"] == []
    tell(site, NEVER, ALWAYS)
    assert [quotes(finding) for finding in judged(site, model)["findings"]] == [[NEVER, ALWAYS]]


@pytest.mark.parametrize("count", [5, 50])
def test_pairs_grow_in_line_with_the_claims(site, model, count):
    chapters(site, count)
    assert 3 * count / 2 <= judged(site, model)["judge"]["judged"] <= 2 * 3 * count


def test_another_model_is_asked_afresh(site, model):
    tell(site, NEVER, ALWAYS)
    judged(site, model)
    model.models = ["wiser:9b"]
    model.model, model.answer = "wiser:9b", reading(nature="happening")
    assert judged(site, model)["findings"] == []


def test_the_author_can_overrule_the_model(site, model):
    tell(site, NEVER, ALWAYS)
    site.write("canon.yml", {"intended": [{"first": "never drank", "second": "every night"}]})
    assert judged(site, model)["findings"] == []


def test_a_flashback_is_no_error_and_a_change_that_is_told_makes_one_minor(site, model):
    tell(site, NEVER, f"Grief changed his mind about wine. {ALWAYS}")
    model.answer = reading(nature="lasting", both_true=lambda text, _: "Yes" if "Grief" in text else "No")
    assert [finding["severity"] for finding in judged(site, model)["findings"]] == ["minor"]
    site.write("canon.yml", {"flashbacks": ["Second"]})
    assert site.json("check")["findings"] == []


def test_a_finding_says_what_was_made_of_its_quotes(site, model):
    tell(site, NEVER, ALWAYS, types=LASTING, subject="Odo")
    site.write(CACHE, (site.root / CACHE).read_text().replace(ALWAYS, "Odo is a wine drinker.", 1))
    model.answer = reading(nature="lasting", both_true=lambda text, _: "No" if "drinker" in text else "Yes")
    [conflict] = findings(site, "conflict", options=["--judge", *model.options])
    assert "“Odo is a wine drinker”" in conflict["message"]


def test_the_judge_sees_the_dead_act_where_no_rule_does(site, model):
    tell(site, "Odo pours the tea. Odo dies.", "You miss Odo. Odo opens the door.")
    assert findings(site, "conflict") == []
    model.answer = reading(alive=lambda text, _: "Yes" if "opens" in text else "No")
    [conflict] = judged(site, model)["findings"]
    assert quotes(conflict) == ["Odo dies.", "Odo opens the door."]
    assert asked(model, "alive") == ["You miss Odo.", "Odo opens the door."]


@pytest.mark.parametrize("fault", FAULTS)
def test_a_failed_call_is_not_checked_and_never_cached(site, model, fault):
    tell(site, NEVER, ALWAYS)
    sound = model.answer
    model.answer = lambda request: sound(request) if question_in(request)[0] == "nature" else FAULTS[fault]
    timeout = ["--timeout", "0.3"] if FAULTS[fault] in (HANG, TRICKLE) else []
    result = site.run("check", "--judge", "--report", "report.md", *timeout, *model.options)
    assert result.exit_code == 1
    report = (site.root / "report.md").read_text(encoding="utf-8")
    for shown in (result.stdout, report):
        assert "1 question got no answer" in shown
    assert "No findings" not in result.stdout
    assert "No contradictions" not in report
    assert verdicts(site) == {}
    model.answer = sound
    assert judged(site, model)["judge"] == {"judged": 1, "cached": 0, "failed": 0}


def test_without_ollama_the_other_findings_are_still_shown(site, dead_host):
    tell(site, NEVER, f"{ALWAYS} [[Nowhere]]")
    result = site.run("check", "--judge", "--host", dead_host)
    assert result.exit_code == 1
    for shown in ("Nowhere", "could not be checked", "ollama serve"):
        assert shown in result.stdout


def test_a_model_that_always_fails_is_given_up_on(site, model):
    chapters(site, 10)
    model.answer = lambda request: FAULTS["server error"]
    assert judged(site, model)["judge"]["failed"] == 30
    assert len(set(asked(model, "nature"))) == judge.MOST_FAILURES_IN_A_ROW


def test_answers_survive_an_interruption(site, model, monkeypatch):
    def interrupt(noun, done, total):
        if (noun, done) == ("pair", 3):
            raise KeyboardInterrupt

    chapters(site, 3)
    with monkeypatch.context() as patch:
        patch.setattr("storybible.cli.check._show_progress", interrupt)
        assert site.run("check", "--judge", *model.options).exit_code != 0
    model.chats.clear()
    assert (judged(site, model)["judge"]["cached"], asked(model, "nature")) == (3, [])


@pytest.mark.parametrize("entailment", ["none", SMALL_ENTAILMENT_MODEL])
def test_a_real_model_answers_every_kind_of_question(site, real_ollama, monkeypatch, entailment):
    if entailment != "none":
        pytest.importorskip("sentence_transformers")
    monkeypatch.setenv("STORYBIBLE_ENTAILMENT_MODEL", entailment)
    tell(site, f"{NEVER} Ivo was a smith. Ivo dies.", f"{ALWAYS} Ivo opens the door.")
    result = judged(site, real_ollama)["judge"]
    assert (result["failed"], result["judged"] > 0) == (0, True)
    assert {verdict["model"] for verdict in verdicts(site).values()} == {real_ollama.model}
    assert judged(site, real_ollama)["judge"]["judged"] == 0


def test_the_extra_pairs_by_meaning_and_spares_the_chat_model(site, model):
    pytest.importorskip("sentence_transformers")
    first, second = "The abbot was a giant.", "That monk was tiny."
    tell(site, f"{first} The mill stood by the river.", f"{second} The mill was built beside a river.")
    assert [first, second] not in map(quotes, judged(site, model)["findings"])
    model.chats.clear()
    result = judged(site, model, "--entailment-model", SMALL_ENTAILMENT_MODEL)
    assert [quotes(finding) for finding in result["findings"]] == [[first, second]]
    assert len(asked(model, "both_true")) < result["judge"]["judged"]


@pytest.mark.parametrize(("fixed", "changes", "alarms"), [("fixed", "No", 1), ("passing", "Yes", 0)])
def test_with_the_extra_a_detail_given_in_passing_counts_if_it_cannot_change(
    site, model, fixed, changes, alarms
):
    pytest.importorskip("sentence_transformers")
    tell(site, *BRIDGES)
    model.answer = reading(nature="happening", both_true="No", fixed=fixed, changes=changes)
    options = ("--entailment-model", SMALL_ENTAILMENT_MODEL)
    assert len(judged(site, model, *options)["findings"]) == alarms
    model.chats.clear()
    assert (judged(site, model, *options)["judge"]["judged"], model.chats) == (0, [])


def test_a_pair_whose_last_question_fails_gets_no_verdict(site, model):
    pytest.importorskip("sentence_transformers")
    tell(site, *BRIDGES)
    sound, options = model.answer, ("--entailment-model", SMALL_ENTAILMENT_MODEL)
    model.answer = lambda request: (
        FAULTS["server error"] if question_in(request)[0] == "changes" else sound(request)
    )
    assert (judged(site, model, *options)["judge"], verdicts(site)) == (
        {"judged": 0, "cached": 0, "failed": 1},
        {},
    )
    model.answer = sound
    assert [quotes(finding) for finding in judged(site, model, *options)["findings"]] == [BRIDGES]


@pytest.mark.parametrize("option", ["--entailment-model", "--embedding-model"])
def test_a_model_that_cannot_be_loaded_is_named(site, model, option):
    pytest.importorskip("sentence_transformers")
    tell(site, NEVER, ALWAYS)
    (site.root / "empty").mkdir()
    options = {"--entailment-model": SMALL_ENTAILMENT_MODEL, option: "./empty"}
    result = site.run(
        "check", "--judge", *model.options, *(word for item in options.items() for word in item)
    )
    assert (result.exit_code, "./empty could not be loaded" in result.stdout, option in result.stdout) == (
        1,
        True,
        True,
    )
