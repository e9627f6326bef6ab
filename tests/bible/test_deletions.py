"""What has left the story leaves the pages, while the cache still has it."""

import json

import pytest

from small_story import cache, fact
from storybible.formats.loader import read_story

KEPT = '"Come in," said Wenna. Wenna kept bees in the orchard.'
SECRET = '"I took the gubnol," said Zuzapo. Zuzapo had a silver tooth.'
REMOVALS = {
    "deleted": lambda site: (site.root / "story/2.md").unlink(),
    "left out": lambda site: site.write("canon.yml", "leave_out: [2.md]"),
    "ignored": lambda site: site.write(".gitignore", "2.md"),
    "rewritten": lambda site: site.write("story/2.md", "# Snow\n\nIt snowed."),
    "cut": lambda site: site.write("story/2.md", "# Rain\n\nIt rained."),
    "made a comment": lambda site: site.write("story/2.md", f"# Rain\n\nIt rained. %% {SECRET} %%"),
}


@pytest.fixture
def extracted(site):
    site.write("story/1.md", f"# Sun\n\n{KEPT}")
    site.write("story/2.md", f"# Rain\n\nIt rained. {SECRET}")
    site.write("story/3.md", "# Dusk\n\nNight fell.")
    facts = [
        fact("Wenna keeps bees.", "Wenna kept bees in the orchard", "Sun", "Wenna", "character_identity"),
        fact(
            "Zuzapo has a silver tooth.", "Zuzapo had a silver tooth", "Rain", "Zuzapo", "character_identity"
        ),
        fact("Wenna loses the gubnol.", "I took the gubnol", "Rain", "Wenna"),
    ]
    stored = cache(facts)
    passages = read_story([site.root / "story"]).passages
    for name, extraction in stored["passage_extractions"].items():
        extraction["content_hash"] = passages[name].content_hash
    stored["passage_extractions"]["Rain"] |= {
        "summary": "Zuzapo owns up.",
        "entities": [{"name": "Zuzapo", "kind": "character"}, {"name": "gubnol", "kind": "thing"}],
        "set_aside": [{"fact": "Zuzapo speaks.", "reason": "A passing detail", "quote": "said Zuzapo"}],
    }
    site.write("story-bible-cache.json", stored)
    return site


@pytest.mark.parametrize("audience", ["author", None])
@pytest.mark.parametrize("remove", REMOVALS.values(), ids=REMOVALS)
def test_it_is_in_no_file(extracted, remove, audience):
    assert extracted.build(audience=audience).files_with(["Zuzapo"])
    remove(extracted)
    assert extracted.build(audience=audience).files_with(["Zuzapo", "gubnol", "silver"]) == []
    assert "Wenna keeps bees." in extracted.text("characters/wenna")
    if audience:
        assert "no longer in the story 3 statements" in extracted.text("set-aside")


def test_a_fact_stays_while_its_words_are_only_moved_or_touched_up(extracted):
    extracted.write("story/1.md", f"# Sun\n\n{KEPT.replace('the orchard', 'her orchard')}")
    extracted.write("story/2.md", f"# Snow\n\nIt snowed. {SECRET}")
    shown = json.dumps(extracted.build().bible())
    assert [
        words for words in ("Wenna keeps bees.", "Zuzapo has a silver tooth.") if words not in shown
    ] == []
