"""Who speaks each line, through `storybible lines`."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from storybible.text.dialogue import paragraphs
from storybible.text.speech import speeches
from storybible.text.words import NameMention

CAST = "Edith came in, and she sat. Oliver stood, and he bowed.\n\n"
SUGARCUBE = ':: StoryData\n{"format":"SugarCube"}\n\n'


def spoken(site, text, file="1.md"):
    site.write(f"story/{file}", text)
    return [(line["speaker"], line["text"]) for line in site.json("lines")["lines"]]


@pytest.mark.parametrize(
    ("text", "speakers"),
    [
        ('"Go," said Edith, "and be quick."', ["Edith", "Edith"]),
        ('Oliver said to Edith, "Go."', ["Oliver"]),
        ('"Go," said Edith.\n\n"Why?" asked Oliver.\n\n"It is late."\n\n"Is it?"', ["Edith", "Oliver"] * 2),
        ('"Go," said Edith.\n\n"No," he said.', ["Edith", "Oliver"]),
        ('Oliver shut the door. "Nobody leaves."', ["Oliver"]),
        ('"It was long ago," said Edith. "We were young.\n\n"And then it ended."', ["Edith"] * 3),
        ("‘I’m goin’ home to ’em,’ said Edith.", ["Edith"]),
        ("— Cast off — said Edith. — The tide is turning.", ["Edith", "Edith"]),
        ('"Go," said Edith\'s mother.', [None]),
        ('"Halt," said the guard.', [None]),
        ('Edith hated the word "quaint" in a letter.', []),
        ("Edith: Are you there?\n\nOliver: Yes.", ["Edith", "Oliver"]),
        ("Edith: The miller's daughter.\n\nOliver: A sailor.", []),
    ],
)
def test_a_line_gets_its_speaker_or_none(site, text, speakers):
    assert [speaker for speaker, _ in spoken(site, CAST + text)] == speakers


def test_a_narrator_who_is_called_by_name_gets_their_lines(site):
    talk = '"Come here, Watkin," said Edith.\n\n"No," I said.\n\n'
    assert [speaker for speaker, _ in spoken(site, f"I sat down in my chair.\n\n{talk * 3}")] == [
        "Edith",
        "Watkin",
    ] * 3


def test_no_exchange_runs_from_one_arm_of_a_condition_into_another(site):
    talk = '"Go," said Edith.\n<<if $a>>\n"Why?" asked Oliver.\n<<else>>\n"Never."\n<</if>>'
    assert spoken(site, f"{SUGARCUBE}:: Start\n{CAST}{talk}", "a.twee")[-1] != ("Edith", "Never.")


def test_a_choice_is_the_players_line(site):
    story = (
        '-> a\n=== a ===\nOliver sat. Oliver looked up.\n* "Is it late?"\n  "Yes," said Oliver.\n  -> END\n'
    )
    assert spoken(site, story, "a.ink") == [(None, "Is it late?"), ("Oliver", "Yes,")]


@pytest.mark.parametrize(
    ("body", "lines"),
    [
        ("Hello. # speaker: old_tom # mood: sad\n# speaker: narrator\nIt rained.", [("Old Tom", "Hello.")]),
        ("# Nell\nHello.\nGoodbye. # Nell", [("Nell", "Hello."), ("Nell", "Goodbye.")]),
        ('"No." # ANGRY\n"Never." # ANGRY', [(None, "No."), (None, "Never.")]),
        ("Dawn came. # CLEAR\nDusk came. # CLEAR", []),
    ],
)
def test_inks_tags_give_speakers_and_not_moods(site, body, lines):
    assert spoken(site, f"-> a\n=== a ===\n{body}\n-> END\n", "a.ink") == lines


def test_yarns_names_give_speakers_and_an_endings_title_does_not(site):
    story = "title: Start\n---\nGuard: Halt.\nIt rained.\nEnding 2: The Flood\n===\n"
    assert spoken(site, story, "a.yarn") == [("Guard", "Halt."), (None, "The Flood")]
    assert [each["name"] for each in site.json("inspect")["names"]] == ["Guard"]


def test_a_widget_gives_its_name_to_its_argument_unless_it_is_a_heading(site):
    widgets = """:: W [widget]\n<<widget "nell">>''Nell:'' <<print _args[0]>><</widget>>
<<widget "tip" container>><b>Warning</b> _contents<</widget>>\n"""
    story = (
        f'{SUGARCUBE}{widgets}\n:: Start\n<<nell "Who left this crate here?">>\n<<tip>>Mind the step.<</tip>>'
    )
    assert spoken(site, story, "a.twee") == [("Nell", "Who left this crate here?")]


def test_a_speaker_who_is_only_in_a_spoiler_is_not_published(site):
    story = "-> a\n=== a ===\nIt rained.\n* [On] -> b\n=== b ===\n# spoiler\nIt was I. # speaker: Zebulon\n-> END\n"
    assert spoken(site, story, "a.ink") == [("Zebulon", "It was I.")]
    assert site.build(audience="reader").files_with(["Zebulon"]) == []


def test_one_characters_lines_are_found_by_any_of_their_names(site):
    site.write(
        "story/1.md", 'Edith Quill sat.\n\n"Go," said Edith.\n\n"No," said Oliver.\n\n"Stop," said a voice.'
    )
    line = {"speaker": "Edith Quill", "text": "Go,", "passage": "1", "file": "story/1.md", "line": 3}
    assert site.json("lines", "edith") == {"lines": [line]}
    assert (
        "Edith Quill has 1 line. The speaker of 1 of the story's 3 is not known"
        in site.run("lines", "Edith").stdout
    )
    result = site.run("lines", "Edyth")
    assert (result.exit_code, "Did you mean “Edith”?" in result.stderr) == (2, True)


PIECES = ["Odo", " ", "said", '"', "“", "”", "'", "—", ",", ".", "\n", "he", "I", "\x01", "\x02", "the", ":"]


@given(st.lists(st.sampled_from(PIECES), max_size=30).map("".join))
def test_any_text_gives_turns_that_are_its_speeches_in_order(text):
    mentions = tuple(NameMention("Odo", at, at + 3) for at in range(len(text)) if text.startswith("Odo", at))
    said = [span for each in paragraphs(text, mentions) for turn in each.turns for span in turn.quotations]
    assert said == [span for span in speeches(text) if span in said]
    assert all(start < end for start, end in said)
