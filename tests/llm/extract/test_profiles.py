"""What is made from several facts: merged statements, profiles and summaries."""

import json
import re

import pytest

from comparisons import CACHE
from extractions import FILE
from readings import asked, noting, reading
from storybible.cache.model import statements_key


@pytest.mark.parametrize(("same", "count"), [("Yes", 1), ("No", 2)])
def test_a_fact_told_twice_is_one_fact_with_two_quotes(site, stand_in, same, count):
    one, other = "Marrec was the only ferryman.", "Marrec was working as the sole ferryman."
    site.write(FILE, f":: Start\n{one}\n[[Quay]]\n:: Quay\n{other}")
    stand_in.answer = reading(truth=lambda text, said: same if {text, said} == {one, other} else "Yes")
    site.run("extract")
    facts = site.build().bible()["characters"]["Marrec"]["identity"]
    assert (len(facts), sum(len(fact["evidence"]) for fact in facts)) == (count, 2)


BRANCHES = (
    ":: Start\nMarrec was a ferryman. Marrec was tall. Marrec was fair.\n[[North]]\n[[South]]\n"
    ":: North\nMarrec was rich.\n[[End]]\n:: South [spoiler]\nMarrec was a spy.\n[[End]]\n:: End\nMarrec was old."
)


def profile(site, **options):
    (marrec,) = (e for e in site.build(**options).bible()["entities"] if e["name"] == "Marrec")
    return [line["sentence"] for line in marrec["profile"]]


def test_a_profile_leads_to_its_facts_and_never_joins_branches(site, stand_in):
    site.write(FILE, BRANCHES)
    site.run("extract")
    joined = "Marrec was a ferryman, and Marrec was tall, and Marrec was fair."
    assert sorted(profile(site)) == [joined, "Marrec was a spy.", "Marrec was old.", "Marrec was rich."]
    assert site.html("characters/marrec").count('href="#fact-') == 6
    assert site.broken_links() == []
    assert sorted(profile(site, audience="reader")) == [joined, "Marrec was rich."]
    assert "spy" not in "".join(path.read_text(encoding="utf-8") for path in site.out.glob("bible/**/*.html"))


def test_a_profile_sentence_must_be_borne_out_by_its_facts(site, stand_in):
    site.write(FILE, BRANCHES)
    stand_in.answer = reading(
        profile={"sentence": "Marrec is king."}, truth=lambda text, said: "Yes" if said in text else "No"
    )
    site.run("extract")
    assert profile(site)[:2] == ["Marrec was a ferryman.", "Marrec was tall."]


def test_the_canon_file_overrules_profiles_and_summaries(site, stand_in):
    site.write(FILE, BRANCHES)
    site.run("extract")
    assert "Marrec was rich." in site.build().text("passages")
    site.write("canon.yml", {"reject": ["was tall"], "summaries": {"North": "Money.", "Nort": "Lost."}})
    assert "tall" not in " ".join(profile(site))
    assert "Money." in site.text("passages/north")
    assert "model’s summary" not in site.text("passages/north")
    assert "No passage is called “Nort”" in site.run("check").stdout
    site.write("canon.yml", {"names": {"Marrec": {"summary": "Rows."}}})
    assert profile(site) == []


def test_a_summary_goes_when_its_passage_changes(site, read):
    read("Marrec was rich.", reading())
    site.write(FILE, ":: Start\nMarrec was poor.")
    assert "model’s summary" not in site.build().text("passages/start")


def test_profiles_that_could_not_be_worded_are_finished_by_the_next_run(site, stand_in):
    site.write(FILE, BRANCHES)
    stand_in.answer = reading(profile="")
    assert "nor profiles worded" in site.run("extract").stdout
    stand_in.answer = reading()
    stand_in.chats.clear()
    assert site.run("extract").exit_code == 0
    assert (asked(stand_in, "notes"), ", and " in profile(site)[0]) == ([], True)


@pytest.mark.parametrize("line", ["Marrec survives a terrible storm.", "Marrec was rich, said Yusra."])
def test_a_summary_that_strays_from_the_story_is_dropped(read, line):
    assert "summary" not in read("Marrec was rich, they said.", reading(notes={"facts": [], "summary": line}))


def test_a_sentence_that_an_earlier_version_made_of_two_facts_outlasts_a_new_reading(site, read):
    told, joined = ["Marrec was rich.", "Marrec was tall."], "Marrec was rich and tall."
    read(" ".join(told), reading())
    cache = json.loads((site.root / CACHE).read_text(encoding="utf-8"))
    site.write(CACHE, json.dumps(cache | {"profile_sentences": {statements_key(told): joined}}))
    read(f"{' '.join(told)}\n:: Quay\nYsolde sold the boat.", reading())
    assert profile(site) == [joined]


def test_a_profile_says_what_only_some_routes_tell(site, stand_in):
    site.write(FILE, BRANCHES)
    site.run("extract")
    everywhere, some = site.build().text("characters/marrec").split("Told on some routes only:")
    assert ("was old" in everywhere, "was rich" in everywhere, "was rich" in some) == (True, False, True)
    site.write(
        FILE, ":: Start\n[[North]]\n[[South]]\n:: North\nMarrec was rich. Marrec was old.\n:: South\nRain."
    )
    site.run("extract")
    assert len(profile(site)) == 2
    assert "some routes only" not in site.text("characters/marrec")


def test_a_profile_says_first_what_someone_is_and_leaves_out_their_relatives(site, read):
    told = ["Marrec's aunt was ill.", "Marrec was tall.", "Marrec was a dreamer."]
    read(f"All knew Marrec. {' '.join(told)}", noting(*told, details={}))
    assert profile(site) == ["Marrec was a dreamer.", "Marrec was tall."]
    assert told[0] in site.text("characters/marrec")


@pytest.mark.parametrize("page", ["characters/marrec", "setting"])
def test_facts_from_one_sentence_stand_over_one_quote(site, read, page):
    quote = "Marrec was tall and fair, the kettle was black and the stove was cold."
    told = ["Marrec was tall.", "Marrec was fair.", "The kettle was black.", "The stove was cold."]
    read(
        f"All knew Marrec. {quote}",
        noting(
            *told,
            subject=lambda text, _: {"about": text.partition(" was")[0]},
            kind=lambda _, asked: "person" if "Marrec" in asked else "thing",
        ),
    )
    site.build()
    lists = "".join(re.findall(r'<ul class="sb-facts.*?</ul>', site.html(page), re.S))
    assert (lists.count(quote), sum(statement in lists for statement in told)) == (1, 2)
