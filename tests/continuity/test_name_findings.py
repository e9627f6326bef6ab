import pytest

from comparisons import findings, quotes, tell
from readings import noting

KNOWN = "We met Kestrin. Kestrin sat. Then Kestrin ate."
FORK = """:: Start
[[Inn]] [[Road]]

:: Inn
A tinker named Odo sells you a pot. [[Gate]]

:: Road
You walk alone. {}

:: Gate
{}
"""


@pytest.mark.parametrize(
    "slip", ["Kestrim ran.", "Kestrni the bold ran.", "It was Kestrinn's.", "Ask Kestrín."]
)
def test_a_misspelling_is_shown_beside_the_name(site, slip):
    tell(site, KNOWN, slip)
    [typo] = findings(site, "name-typo")
    assert quotes(typo) == [slip, "We met Kestrin."]
    assert (typo["passage"], typo["line"]) == ("Second", 10)


@pytest.mark.parametrize(
    ("first", "second"),
    [
        (KNOWN, "We fed Kestrin and Kestrim."),
        (KNOWN, "We visited the Kestrins."),
        (KNOWN * 2, KNOWN.replace("Kestrin", "Kestrim") * 2),
        ("We met Marta Quill. Marta sat.", "We met Marte Voss."),
        (KNOWN, "She was born in Kestrim."),
        ("Утром пришёл Иван, и потом Иван сел за стол.", "Она дала Ивану хлеб."),
        ("We met Thane. Thane sat.", "Thank you. Than that, nothing."),
        (KNOWN.replace("Kestrin", "Jane"), "We met June. It was June's."),
        (KNOWN.replace("Kestrin", "Peter"), "We met Pete."),
        (KNOWN, "Kestrim ran after Kestrin."),
        (KNOWN, "We admired Kestrim Voss."),
        (KNOWN, "She called for 'Estrin."),
        (KNOWN, '"Kestrim, come here. Come here, Kestrim," he said.'),
        (f"{KNOWN} Edith came.", "Kestrim ran to Oliver. Oliver sat."),
        ("We lived in Tarnbury. We left Tarnbury. It rained in Tarnbury.", "We met a Tarnburo."),
    ],
)
def test_two_names_are_not_one_misspelt(site, first, second):
    tell(site, first, second)
    assert findings(site, "name-typo") == []


def test_a_slip_that_is_a_word_shows_in_a_full_name(site):
    tell(site, "We met Osric Vane. Osric Vane sat.", "We left Osric Vale.")
    [typo] = findings(site, "name-typo")
    assert typo["subjects"] == ["Vale", "Vane"]
    assert "(once)" in typo["message"]


@pytest.mark.parametrize(
    "canon",
    [
        {"intended": [{"first": "Kestrin", "second": "Kestrim"}]},
        {"names": {"Kestrin": {"aliases": ["Kestrim"]}}},
        {"names": {"Kestrim": {"kind": "character"}}},
        {"ignore": ["Kestrim"]},
    ],
)
def test_the_canon_file_settles_a_spelling(site, canon):
    tell(site, KNOWN, "Kestrim ran.")
    site.write("canon.yml", canon)
    assert findings(site, "name-typo", "canon-unmatched") == []


def test_a_route_can_skip_an_introduction(site):
    site.write("story/a.twee", FORK.format("[[Gate]]", "Odo waves."))
    [finding] = findings(site, "name-before-introduction")
    assert (finding["severity"], finding["route"]) == ("minor", ["Start", "Road", "Gate"])
    assert finding["subjects"] == ["Odo"]
    assert quotes(finding) == ["Odo waves.", "A tinker named Odo sells you a pot."]


@pytest.mark.parametrize(
    ("road", "gate"),
    [
        ("[[Inn]]", "Odo waves."),
        ("[[Gate]]", "Odo, the tinker, waves."),
        ("[[Gate]]", "(if: $met)[Odo waves.]"),
        ("(if: $met)[ [[Gate]] ]", "Odo waves."),
    ],
)
def test_a_reader_who_has_been_told_is_not_reported(site, road, gate):
    site.write("story/a.twee", FORK.format(road, gate))
    assert findings(site, "name-before-introduction") == []


def test_the_slips_in_a_real_story_are_found_among_few_others(site, corpus):
    novel = corpus / "nanowrimo"
    found = site.json("check", "--story", novel / "story", "--cache", novel / "caches/I.json")["findings"]
    about_names = [finding["subjects"] for finding in found if finding["code"].startswith("name-")]
    assert len(about_names) <= 6
    for slip, name in (("Jian", "Kian"), ("Detley", "Dekley"), ("Ralti", "Relti")):
        assert [slip, name] in about_names
    assert "Day 18 KEB" in [finding["passage"] for finding in found if finding["code"] == "unread-passage"]
    assert not [finding for finding in found if finding["code"] == "conflict"]


def test_a_slip_that_branches_repeat_is_not_taken_for_the_right_spelling(site):
    copies = "".join(f":: Copy {n}\nKestrim waved.\n\n" for n in range(8))
    site.write("story/a.twee", f":: Start\n{KNOWN}\n\n{copies}")
    assert [finding["subjects"] for finding in findings(site, "name-typo")] == [["Kestrim", "Kestrin"]]


@pytest.mark.parametrize(("edit", "codes"), [("Kestrin", []), ("Kestrin, limping,", ["stale-passage"])])
def test_correcting_a_name_leaves_no_finding(site, fake_ollama, edit, codes):
    fake_ollama.answer = noting()
    second = "Kestrin ate. {} ran. Kestrin slept."
    tell(site, KNOWN, second.format("Kestrim"))
    site.json("extract", *fake_ollama.options)
    assert [finding["code"] for finding in site.json("check")["findings"]] == ["name-typo"]
    tell(site, KNOWN, second.format(edit))
    assert [finding["code"] for finding in site.json("check")["findings"]] == codes


FILLER = " The rain kept on over the roofs." * 12


def misnamed(site, usual, once):
    tell(site, f"{usual} sat. {usual} ate. Then {usual} said so.{FILLER}", once)
    return [finding for finding in findings(site, "name-typo") if finding["doubtful"]]


@pytest.mark.parametrize(
    ("usual", "odd"),
    [
        ("Mrs. Quill", "Miss Quill"),
        ("Captain Quill", "Major Quill"),
        ("Walter Quill", "Henry Quill"),
        ("Mrs. Walter Quill", "Mrs. Henry Quill"),
    ],
)
def test_a_title_or_first_name_that_changes_once_is_doubted(site, usual, odd):
    [found] = misnamed(site, usual, f"Then {odd} said goodbye.")
    assert found["subjects"] == [odd, usual]
    site.write("canon.yml", f"intended:\n  - first: {odd}\n    second: {usual}\n")
    assert not findings(site, "name-typo")


@pytest.mark.parametrize(
    ("usual", "once"),
    [
        ("Mrs. Quill", "Then Mr. Quill said goodbye."),
        ("Mrs. Quill", "Her daughter, Miss Quill, said goodbye."),
        ("Mrs. Quill", "Miss Quill followed Mrs. Quill out."),
        ("Mrs. Quill", "There was also a Miss Quill, who said nothing."),
        ("Miss Quill", "Mr. Quill said so. Then Mrs. Quill said goodbye."),
        ("Dr. Quill", "Then Mr. Quill said goodbye."),
        ("Dr. Quill", "Then Doctor Quill said goodbye."),
        ("Captain Quill", "Since his promotion, Major Quill said little."),
        ("Walter Quill", "Then Susan Quill said goodbye."),
        ("William Quill", "Then Bill Quill said goodbye."),
        ("Walter Quill", f"Then George Quill said so.{FILLER} Then Henry Quill said goodbye."),
    ],
)
def test_a_relative_a_promotion_or_a_short_form_is_no_slip(site, usual, once):
    assert not misnamed(site, usual, once)


def test_a_page_is_not_titled_with_a_misspelling(site):
    first = f"We met Edith Kestrinn. Edith said so. Edith sat. Then Edith ate.{FILLER * 20}"
    tell(site, first, f"{KNOWN.replace('Kestrin', 'Mr. Kestrin')} He read the will of Edith Agnes Kestrin.")
    assert [finding["subjects"] for finding in findings(site, "name-typo")] == [["Kestrinn", "Kestrin"]]
    names = [name["name"] for name in site.json("inspect")["names"]]
    assert "Edith" in names
    assert "Edith Kestrinn" not in names
