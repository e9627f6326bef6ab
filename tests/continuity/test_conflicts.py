import pytest

from comparisons import CACHE, COMPARISONS, TWO_BRANCHES, findings, quotes, tell

GREY, BROWN = "Odo had grey eyes.", "Odo's eyes were brown."
LASTING = ("character_identity", "character_identity")


@pytest.mark.parametrize(
    ("first", "second"),
    [
        (GREY, BROWN),
        ("Odo's pale blue eyes watered.", "Odo sat down, his brown eyes on the door."),
        ("Odo came in late. His hair was black.", "We waved at red-haired Odo."),
        ("Odo was forty-two years old.", "Odo, who was 60, sat down."),
        ("Odo was left-handed.", "Odo was right-handed."),
        ("Odo was born in Tarnby.", "Odo had been born in Quellmouth."),
        ("Odo was Edda's uncle.", "Edda was Odo's daughter."),
        ("Edda's father, Odo, waved.", "Ivo was Edda's father."),
        ("Odo was an only child.", "Odo's sister wrote to him."),
        ("Odo had two sons.", "Odo had four sons."),
        ("Odo's staff was made of oak.", "Odo's staff was made of iron."),
        ("Odo was very tall.", "Odo, a short, round man, came in."),
        ("Odo was the youngest of four sons.", "Odo was the eldest son."),
        ("Odo had never married.", "Odo's wife kept bees."),
        ("Odo had lost his left hand at sea.", "Odo was missing his right hand."),
        ("Odo can't read.", "Odo can read."),
        ("Odo was a priest.", "Odo was not a priest."),
        ("Tarnby was founded in 1402.", "Tarnby was founded in 1511."),
        ("Tarnby lies north of Quellmouth.", "Tarnby lies south of Quellmouth."),
    ],
)
def test_a_plain_clash_in_the_prose_needs_no_model(site, first, second):
    tell(site, first, second)
    [conflict] = findings(site, *COMPARISONS)
    assert (conflict["code"], conflict["severity"]) == ("conflict", "major")
    assert quotes(conflict) == [first, second]
    assert conflict["route"] == ["Start", "First", "Second"]
    assert (conflict["file"], conflict["line"], conflict["quotes"][0]["line"]) == ("story/story.twee", 10, 5)


@pytest.mark.parametrize(
    ("first", "second"),
    [
        (GREY, "Odo's blue-grey eyes closed."),
        (GREY, "Odo's eyes were red from the smoke."),
        (GREY, "Odo looked into her brown eyes."),
        (GREY, "Odo saw a stranger. His eyes were brown."),
        (GREY, "Odo's dog had brown eyes."),
        (GREY, "The man beside Odo had brown eyes."),
        (GREY, "Odo's eyes were not brown."),
        (GREY, "If only Odo had brown eyes."),
        (GREY, "Were Odo's brown eyes a trick of the light?"),
        (GREY, "The potion changed his eyes. Odo's eyes were brown."),
        ("Odo had black hair.", "Odo dyed his hair.\n\nOdo had red hair."),
        ("Odo was ten years old.", "Many years passed.\n\nOdo was thirty years old."),
        ("Odo was ten years old.", "Odo was eleven years old."),
        ("Odo could not swim.", "Now Odo could swim."),
        ("Odo could read.", "Odo could not read the sign."),
        ("Odo had two coins.", "Odo had five coins."),
        ("Odo was very tall.", "Odo was short of breath."),
        ("Odo was rich.", "Odo was a poor man to ask."),
        ("Odo was unmarried.", "They married in May.\n\nOdo's wife kept bees."),
        ("Odo was ready.", "Odo was not ready."),
        ("Odo was Edda's brother.", "Edda was Odo's sister."),
        ("Odo was born in Tarnby.", "Odo was born in Quell Street, in Tarnby."),
    ],
)
def test_look_alikes_are_left_alone(site, first, second):
    tell(site, first, second)
    assert findings(site, *COMPARISONS) == []


@pytest.mark.parametrize(
    ("first", "second", "kind", "severity"),
    [
        ("Magic works on iron.", "Magic doesn't work on iron.", "world_rule", "critical"),
        ("The lighthouse is red.", "The lighthouse is white.", "setting", "major"),
        ("The gate is locked.", "The gate is not locked.", "setting", "major"),
        ("The war lasted nine years.", "The war lasted 12 years.", "timeline", "critical"),
        (GREY, BROWN, "character_identity", "major"),
    ],
)
def test_lasting_facts_clash_once(site, first, second, kind, severity):
    tell(site, first, second, types=(kind, kind))
    assert [(f["code"], f["severity"]) for f in findings(site, *COMPARISONS)] == [("conflict", severity)]


def test_a_later_happening_changes_an_earlier_one(site):
    tell(site, "Odo holds the key.", "Odo does not hold the key.", types=("event", "event"))
    assert findings(site, *COMPARISONS) == []


def test_happenings_on_two_branches_are_variables(site):
    tell(site, "Odo kills the boar.", "Odo does not kill the boar.", TWO_BRANCHES, ("event", "event"))
    assert findings(site, *COMPARISONS) == []


def test_lasting_facts_on_two_branches_are_a_lesser_finding(site):
    tell(site, GREY, BROWN, TWO_BRANCHES, LASTING)
    [finding] = findings(site, *COMPARISONS)
    assert (finding["code"], finding["severity"], finding["route"]) == ("differs-by-branch", "minor", [])


def test_the_arms_of_one_condition_are_branches(site):
    tell(site, f"(if: $kin is 1)[{GREY}](else:)[{BROWN}]", "The end.")
    assert [finding["code"] for finding in findings(site, *COMPARISONS)] == ["differs-by-branch"]


@pytest.mark.parametrize(
    ("second", "code"),
    [("$gold > 2", "conflict"), ("$gold < 1", "differs-by-branch"), ("$poor", "differs-by-branch")],
)
def test_conditions_are_played_to_tell_whether_one_reader_meets_both(site, second, code):
    roll = "(set: $gold to (either: 0, 3))(set: $poor to $gold is 0)"
    tell(site, f"{roll}(if: $gold > 1)[{GREY}]", f"(if: {second})[{BROWN}]")
    assert [finding["code"] for finding in findings(site, *COMPARISONS)] == [code]


def test_a_route_that_joins_two_tellings_is_preferred_to_a_branch(site):
    tell(site, GREY, f"{BROWN} [[Third]]\n\n:: Third\n{GREY}", TWO_BRANCHES)
    [finding] = findings(site, *COMPARISONS)
    assert finding["route"] == ["Start", "Second", "Third"]


def test_a_speaker_may_be_wrong(site):
    tell(site, GREY, '"Odo has brown eyes," she said.')
    assert [finding["severity"] for finding in findings(site, "conflict")] == ["minor"]


def test_a_fact_whose_quote_has_gone_raises_no_alarm(site):
    tell(site, GREY, BROWN, types=LASTING)
    tell(site, GREY, "Odo slept.")
    assert findings(site, *COMPARISONS) == []


def test_a_cache_is_checked_without_its_story(site):
    tell(site, GREY, BROWN, types=LASTING, subject="Odo")
    (site.root / "story/story.twee").unlink()
    (site.root / "story").rmdir()
    [finding] = findings(site, *COMPARISONS)
    assert (finding["severity"], quotes(finding)) == ("minor", [GREY, BROWN])


def test_an_intended_conflict_is_silent_and_a_spare_entry_is_not(site):
    tell(site, GREY, BROWN)
    site.write(
        "canon.yml", "intended:\n- {first: were BROWN, second: grey eyes}\n- {first: tall, second: short}\n"
    )
    [finding] = findings(site, "conflict", "canon-unmatched")
    assert (finding["code"], finding["file"], finding["line"]) == ("canon-unmatched", "canon.yml", 3)
    assert finding["subjects"] == ["tall"]


def test_an_older_tools_conflict_is_kept_and_found_in_the_story(site):
    tell(site, "The tide turns at six.", "Nothing here.")
    facts = [
        {"fact": "Tide at six", "evidence": "the tide turns at six"},
        {"fact": "Tide at noon", "evidence": [{"passage": "Quay", "quote": "High water came at noon."}]},
    ]
    recorded = [{"description": "Two tide times", "severity": "major", "facts": facts}, {}]
    site.write(CACHE, {"passage_extractions": {}, "categorized_facts": {"conflicts": recorded}})
    full, bare = findings(site, "recorded-conflict")
    assert (full["severity"], full["passage"], full["line"]) == ("major", "First", 5)
    assert full["subjects"] == ["Two tide times", "Tide at six", "Tide at noon"]
    assert quotes(full)[1] == "High water came at noon."
    assert bare["file"] == CACHE


@pytest.mark.parametrize(
    ("first", "second"),
    [
        (GREY, BROWN),
        ("Odo had black hair.", "Odo had red hair."),
        ("Odo was twenty years old.", "Odo was forty years old."),
    ],
)
def test_other_changes_in_a_long_book_explain_nothing(site, first, second):
    others = "Edda dyed her hair, and her eyes changed. It had been so for years. They lost a year."
    others += " As the years pass, people soften. Odo changed the focus of his eyes. It was Odo's birthday."
    site.write("story/1.md", first)
    site.write("story/2.md", f"{others} Odo became angry, and at long last he had to shut his eyes.")
    site.write("story/3.md", second)
    assert [quotes(finding) for finding in findings(site, "conflict")] == [[first, second]]


@pytest.mark.parametrize(("age", "alarms"), [(25, 0), (40, 1), (12, 1)])
def test_an_age_must_fit_the_years_that_pass(site, age, alarms):
    tell(site, "Odo was twenty years old.", f"Five years passed.\n\nOdo was {age} years old.")
    assert len(findings(site, "conflict")) == alarms


@pytest.mark.parametrize(
    ("first", "second", "alarms"),
    [
        ("It was Tuesday, the third of June.", "He left on Friday, June 4th.", 1),
        ("It was Tuesday, the third of June.", "He left on Tuesday, the twenty-fourth of June.", 0),
        ("It was Tuesday, the third of June.", "A year later he left, on Friday, June 4th.", 0),
        ("It was Tuesday, 3 June 1861.", "He left.", 1),
        ("It was Monday, 3 June 1861.", "He left on Monday, 31 June 1861.", 0),
    ],
)
def test_a_weekday_must_fit_its_date(site, first, second, alarms):
    tell(site, first, second)
    assert len(findings(site, "conflict")) == alarms


@pytest.mark.parametrize(
    ("second", "row", "alarms"), [(BROWN, "grey; brown", 1), ("Odo had slate eyes.", "grey", 0)]
)
def test_a_page_has_two_values_only_if_they_are_a_finding(site, second, row, alarms):
    tell(site, f"Odo sat. {GREY}", second)
    assert f"Eyes {row} First" in site.build().text("characters/odo")
    assert len(findings(site, "conflict")) == alarms


@pytest.mark.parametrize(("verb", "alarms"), [("was", 0), ("is", 1)])
def test_an_age_that_a_speaker_recalls_is_of_another_time(site, verb, alarms):
    tell(site, "Odo was thirty years old.", f'"Odo {verb} eleven," said Edda.')
    assert len(findings(site, "conflict")) == alarms


@pytest.mark.parametrize("clause", ["since he was ten years old", "when he was ten", "until Odo was ten"])
def test_an_age_that_dates_something_else_is_on_no_page(site, clause):
    tell(site, f"Odo sat. Odo had kept bees {clause}.", "Odo said so.")
    assert "Age" not in site.build().text("characters/odo")
