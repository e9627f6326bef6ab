import json
import re

import pytest

from comparisons import CACHE, COMPARISONS, TWO_BRANCHES, findings, quotes, tell
from ollama_servers import FAULTS, HANG, TRICKLE
from readings import asked, question_in, reading
from storybible.continuity.statements import digest_of
from storybible.llm.judge import run as judge

SIX, NINE = "Odo tended his six goats.", "All nine of Odo's goats had strayed."
LASTING = ("character_identity", "character_identity")


def how_many(text, _):
    """Ask how many the first name has of the first plural."""
    line = text.splitlines()[0]
    who, what = (re.search(pattern, line) for pattern in (r"\b(?:Odo|Ivo|Edda)\b", r"\b[a-z]{4,}s\b"))
    return f"How many {what[0] if what else 'things'} has {who[0] if who else 'he'}?"


def judging(**answers):
    """Takes every pair that it is asked about for an error."""
    return reading(**{"question": how_many, "alike": "Yes"} | answers)


@pytest.fixture
def model(fake_ollama):
    fake_ollama.answer = judging()
    return fake_ollama


def judged(site, model, *options):
    return site.json("check", "--judge", *model.options, *options)


def verdicts(site):
    path = site.root / CACHE
    return json.loads(path.read_text(encoding="utf-8")).get("verdicts", {}) if path.exists() else {}


def chapters(site, count):
    for number in range(count):
        site.write(f"story/{number}.txt", f"Odo owned {number + 2} goats. Odo hid {number + 2} coins.")


def test_a_verdict_is_asked_once_and_then_shown_without_a_model(site, model):
    tell(site, SIX, NINE)
    assert site.json("check")["findings"] == []
    result = judged(site, model)
    [conflict] = result["findings"]
    assert (conflict["code"], conflict["doubtful"], quotes(conflict)) == ("conflict", True, [SIX, NINE])
    assert [step["passage"] for step in conflict["walkthrough"]] == ["Start", "First", "Second"]
    assert "“How many goats has Odo?”, according to fake:1b" in conflict["message"]
    assert result["judge"] == {"judged": 1, "cached": 0, "failed": 0}
    model.chats.clear()
    before = (site.root / CACHE).read_bytes()
    assert judged(site, model)["judge"] == {"judged": 0, "cached": 1, "failed": 0}
    assert site.json("check")["findings"] == [conflict]
    assert NINE in site.build().text("conflicts")
    assert (model.chats, (site.root / CACHE).read_bytes()) == ([], before)


@pytest.mark.parametrize(
    ("text", "answers"),
    [
        ("Odo walked twenty-one miles in 3 days.", ["twenty-one", "3"]),
        ("Odo, at seven-and-twenty, sang half a dozen songs.", ["seven-and-twenty", "half a dozen"]),
        ("Odo, a boy of nine or ten, came on the twenty-second.", ["nine or ten"]),
        ("Odo wed on the twelfth of October, 1861.", ["twelfth of October, 1861"]),
        ("Odo shook his dark brown curls.", ["dark brown"]),
        ("Odo, a stout man, crossed the wooden bridge.", ["stout", "wooden"]),
        ("Odo had settled in London with his aunt.", ["aunt (ask how they are related)", "London"]),
        ("May I come in? One day the grass was green. Odo had a red face.", []),
        ("- Two goats", []),
    ],
)
def test_only_what_could_be_a_lasting_value_is_asked_about(site, model, text, answers):
    tell(site, text, "Odo slept.")
    judged(site, model)
    assert [text.rpartition("Answer: ")[2] for text in asked(model, "question")] == answers


@pytest.mark.parametrize(
    ("text", "shown"),
    [
        ("Edith came in. She sat. Oliver left. She had two goats.", "She [Edith] had two goats."),
        ("Edith came in. She sat. A woman waved. She had two goats.", "She had two goats."),
        (
            "A letter came for Edith, and her face fell. She had two goats. So said Edith.",
            "She [Edith] had two goats.",
        ),
        ('Edith sat. "I have two goats," said Oliver.', "I [Oliver] have two goats"),
        ('"Edith, you have two goats," said Oliver. Edith sat.', "Edith, you [Edith] have two goats"),
    ],
)
def test_the_model_is_told_whom_a_pronoun_seems_to_mean(site, model, text, shown):
    tell(site, text, "It rained.")
    judged(site, model)
    assert asked(model, "question")[0].startswith(shown)


@pytest.mark.parametrize("refusal", [{"alike": "No"}, {"answers": "No"}, {"fixed": "passing"}], ids=str)
def test_a_no_is_kept_and_is_no_finding(site, model, refusal):
    tell(site, SIX, NINE)
    model.answer = judging(**refusal)
    assert (judged(site, model)["findings"], len(verdicts(site))) == ([], 1)


def test_a_fact_is_held_against_a_sentence_that_does_not_name_its_subject(site, model):
    quote = "The old fellow tended six goats."
    tell(site, quote, NINE, types=LASTING, subject="Odo")
    site.write(CACHE, (site.root / CACHE).read_text().replace(quote, SIX, 1))
    [conflict] = findings(site, "conflict", options=["--judge", *model.options])
    assert quotes(conflict) == [quote, NINE]
    assert "“Odo tended his six goats”" in conflict["message"]


@pytest.mark.parametrize(
    ("first", "second"),
    [
        (SIX, "All nine of Ivo's goats had strayed."),
        (SIX, "Odo counted 6 goats."),
        (SIX, "Odo counted five or six goats."),
        (SIX, "Odo counted half a dozen goats."),
        (SIX, "Odo hid nine coins."),
        (SIX, "He saw nine goats."),
        ("Odo had two sisters.", "Odo had four sisters."),
    ],
    ids=[
        "two people",
        "one value",
        "a range",
        "in other words",
        "two matters",
        "nobody's",
        "what a rule decides",
    ],
)
def test_pairs_that_are_not_worth_asking_about(site, model, first, second):
    tell(site, first, second)
    assert (judged(site, model)["judge"]["failed"], asked(model, "alike")) == (0, [])


def test_a_verdict_follows_its_words_and_is_dropped_when_they_change(site, model):
    tell(site, SIX, NINE)
    judged(site, model)
    tell(site, f"It rained.\n\n{SIX}", NINE, TWO_BRANCHES)
    assert [finding["code"] for finding in findings(site, *COMPARISONS)] == ["differs-by-branch"]
    tell(site, "Odo slept.", "Odo woke.")
    assert findings(site, *COMPARISONS) == []
    judged(site, model)
    assert "goats" not in (site.root / CACHE).read_text(encoding="utf-8")


def test_an_edit_asks_only_about_its_own_claims(site, model):
    chapters(site, 12)
    judged(site, model)
    model.chats.clear()
    site.write("story/0.txt", "Odo owned 90 goats. Odo hid 2 coins.")
    assert judged(site, model)["judge"]["judged"] == 2
    assert asked(model, "question") == ["Odo owned 90 goats.\nAnswer: 90"]


@pytest.mark.parametrize("count", [5, 50])
def test_pairs_grow_in_line_with_the_claims(site, model, count):
    chapters(site, count)
    assert count <= judged(site, model)["judge"]["judged"] <= 2 * 2 * count


def test_another_model_is_asked_afresh(site, model):
    tell(site, SIX, NINE)
    judged(site, model)
    model.models = ["wiser:9b"]
    model.model, model.answer = "wiser:9b", judging(alike="No")
    assert judged(site, model)["findings"] == []


def test_a_released_judges_verdict_is_shown_until_the_next_judging(site, model):
    first, second = "Odo never drank wine.", "Odo drank wine every night."
    tell(site, first, second)
    key = "-".join(sorted(map(digest_of, (first, second))))
    verdict = {"clash": True, "model": "old:3b", "prompt_version": 3, "screened_by": "an entailment model"}
    progress = {"by": "old:3b 3", "lasting": {}, "passages": {"First": "0"}}
    cache = {"meta": {"format_version": 2}, "passage_extractions": {}}
    site.write(CACHE, cache | {"verdicts": {key: verdict}, "judged": progress})
    assert [quotes(finding) for finding in findings(site, "conflict")] == [[first, second]]
    assert judged(site, model)["findings"] == []


def test_the_author_can_overrule_the_model(site, model):
    tell(site, SIX, NINE)
    site.write("canon.yml", {"intended": [{"first": "six goats", "second": "had strayed"}]})
    assert judged(site, model)["findings"] == []


def test_a_flashback_is_no_error_and_a_change_that_is_told_is_pointed_out(site, model):
    tell(site, SIX, f"Three more goats were born to Odo.\n\n{NINE}")
    model.answer = judging(question=lambda text, _: "Who?" if "born" in text else how_many(text, _))
    [finding] = judged(site, model)["findings"]
    assert "The story tells of a change between them" in finding["message"]
    site.write("canon.yml", {"flashbacks": ["Second"]})
    assert site.json("check")["findings"] == []


@pytest.mark.parametrize("death", ["Odo dies.", "They had buried Odo in the spring."])
def test_the_judge_sees_the_dead_act_where_no_rule_does(site, model, death):
    tell(site, f"Odo pours the tea. {death}", "You miss Odo. Odo opens the door.")
    assert findings(site, "conflict") == []
    model.answer = judging(dies="Yes", alive=lambda text, _: "Yes" if "opens" in text else "No")
    [conflict] = judged(site, model)["findings"]
    assert quotes(conflict) == [death, "Odo opens the door."]


def test_a_death_that_only_the_judge_has_read_is_on_no_page_and_a_return_undoes_it(site, model):
    tell(site, '"Tea?" says Odo. They had buried Odo in the spring.', "Odo is alive after all! Odo nods.")
    model.answer = judging(dies="Yes", alive="Yes")
    assert judged(site, model)["findings"] == []
    assert "Dead" not in site.build().text("characters/odo")


@pytest.mark.parametrize(("later", "alarms"), [("the old blue jug", 1), ("a tin jug", 0)])
def test_a_thing_is_missed_only_if_it_is_the_same_one(site, model, later, alarms):
    tell(site, "Her blue jug lay in pieces.", f"Odo filled {later}.")
    model.answer = judging(lost="jug")
    assert len(findings(site, "conflict", options=["--judge", *model.options])) == alarms


@pytest.mark.parametrize("fault", FAULTS)
def test_a_failed_call_is_not_checked_and_never_cached(site, model, fault):
    tell(site, SIX, NINE)
    sound = model.answer
    model.answer = lambda request: FAULTS[fault] if question_in(request)[0] == "fixed" else sound(request)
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
    tell(site, SIX, f"{NINE} [[Nowhere]]")
    result = site.run("check", "--judge", "--host", dead_host)
    assert result.exit_code == 1
    for shown in ("Nowhere", "could not be checked", "ollama serve"):
        assert shown in result.stdout


def test_a_model_that_always_fails_is_given_up_on(site, model):
    chapters(site, 10)
    model.answer = lambda request: FAULTS["server error"]
    assert judged(site, model)["judge"]["failed"] == 20
    assert len(set(asked(model, "question"))) == judge.MOST_FAILURES_IN_A_ROW


def test_answers_survive_an_interruption(site, model, monkeypatch):
    def interrupt(noun, done, total):
        if (noun, done) == ("pair", 3):
            raise KeyboardInterrupt

    chapters(site, 3)
    with monkeypatch.context() as patch:
        patch.setattr("storybible.cli.check._show_progress", interrupt)
        assert site.run("check", "--judge", *model.options).exit_code != 0
    model.chats.clear()
    assert judged(site, model)["judge"] == {"judged": 3, "cached": 3, "failed": 0}
    assert asked(model, "question") == []


def test_the_options_of_the_extra_say_that_it_has_gone(site, model):
    tell(site, SIX, NINE)
    result = site.run(
        "check", "--judge", "--entailment-model", "none", "--embedding-model", "x", *model.options
    )
    assert (result.exit_code, "needs only Ollama" in result.stderr, NINE in result.stdout) == (0, True, True)


def test_a_real_model_answers_without_failing(site, real_ollama):
    tell(site, f"{SIX} Ivo dies. They buried Odo. The blue jug broke.", f"{NINE} Ivo opens the blue jug.")
    result = judged(site, real_ollama)["judge"]
    assert (result["failed"], result["judged"] > 0) == (0, True)
    assert {verdict["model"] for verdict in verdicts(site).values()} == {real_ollama.model}
    assert judged(site, real_ollama)["judge"]["judged"] == 0
