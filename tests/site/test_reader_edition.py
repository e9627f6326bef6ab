import pytest
from mkdocs.exceptions import Abort

import small_story
from small_story import FACTS, TWEE, fact

SECRETS = ["Cellar", "Beyond", "Morvoren", "Trelawny", "changeling", "smuggl", "knowsTheTruth", "elder"]
SPOILED = (
    TWEE.replace("[[Dawn]]", "(if: $knowsTheTruth)[A draught.]\n[[Dawn]] [[Go down->Cellar]]")
    + """
:: Cellar [spoiler]
Down there Morvoren was waiting for Wenna Trelawny. It was true that Piran was a changeling.
And yes, Wenna was an elder beekeeper.
[[Beyond]] [[Morning]]

:: Beyond
At the cove Morvoren smuggled brandy.
"""
)
HIDDEN_FACTS = [
    fact("Piran is a changeling.", "Piran was a changeling", "Cellar", "Piran", "character_identity"),
    fact(
        "Wenna is an elder beekeeper.",
        "Wenna was an elder beekeeper",
        "Cellar",
        "Wenna",
        "character_identity",
    ),
    fact("Morvoren smuggles.", "Morvoren smuggled brandy", "Beyond", "Morvoren"),
    fact("Piran, a changeling, listens.", "It was true that Piran was a changeling", "Start", "Piran"),
    fact("The wolf is Morvoren's.", "a wolf came over the wall", "Start", "wolf"),
]
CANON = """
names:
  Morvoren: {summary: A smuggler, aliases: [the wolf]}
  Piran: {summary: Son of Morvoren}
add:
  - {fact: Piran is a changeling child., about: Piran, quote: Piran was a changeling}
"""


def leaks(folder):
    files = [p for p in folder.rglob("*") if p.is_file() and "assets" not in p.parts]
    everything = "".join(f"{p.relative_to(folder)} {p.read_text(errors='ignore')}" for p in files).lower()
    return [secret for secret in SECRETS if secret.lower() in everything]


def test_spoilers_are_absent_from_every_file(site):
    small_story.write(site, FACTS + HIDDEN_FACTS, SPOILED, CANON)
    assert leaks(site.build().out) == SECRETS
    assert leaks(site.build(audience="reader").out) == []
    assert "Wenna is a beekeeper." in site.text("characters/wenna")
    assert site.broken_links() == []


def test_the_authors_apparatus_goes_and_endings_sit_behind_a_click(site):
    small_story.write(site).build(audience="reader")
    assert not {"review", "conflicts", "state", "set-aside"} & {
        p.name for p in (site.out / "bible").iterdir()
    }
    assert not any("main.twee" in p.read_text(errors="ignore") for p in site.out.rglob("*.*"))
    ending = site.html("passages/morning")
    assert ending.index("<details") < ending.index("opened the gate") < ending.index("</details>")


def test_what_only_an_ending_tells_is_out_of_sight_and_out_of_search(site):
    late = fact("Wenna is the gatekeeper.", "Wenna opened the gate", "Morning", "Wenna", "character_identity")
    small_story.write(site, [late, *FACTS]).build(audience="reader")
    before_the_fold, _, behind = site.html("characters/wenna").partition("<details")
    assert "gatekeeper" in behind
    assert "gatekeeper" not in before_the_fold + site.html() + site.html("characters")
    assert "the gate" not in (site.out / "search/search_index.json").read_text()


def test_a_spoiler_can_be_listed_in_the_canon_file(site):
    small_story.write(site, FACTS + HIDDEN_FACTS, SPOILED.replace(" [spoiler]", ""), "spoilers: Cellar")
    assert leaks(site.build(audience="reader").out) == []


@pytest.mark.parametrize("canon", ["spoilers: [Celar]", "spoilers: [Cellar"])
def test_nothing_is_shown_when_the_spoilers_are_in_doubt(site, canon):
    small_story.write(site, FACTS + HIDDEN_FACTS, SPOILED.replace(" [spoiler]", ""), canon)
    assert leaks(site.build(audience="reader", strict=False).out) == []
    with pytest.raises(Abort):
        site.build(audience="reader")


def test_a_reader_export_removes_what_an_author_export_wrote(site):
    small_story.write(site, FACTS + HIDDEN_FACTS, SPOILED).run("export", "out")
    assert leaks(site.root / "out")
    site.configure(audience="reader")
    assert site.run("export", "out").exit_code == 0
    assert leaks(site.root / "out") == []
