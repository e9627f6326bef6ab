"""ink through the real command: its passages, prose, links and findings."""

import json
import re
import shutil
from itertools import pairwise

import pytest
from hypothesis import given
from hypothesis import strategies as st

from sites import HOSTILE
from storybible.errors import StoryBibleError
from storybible.formats.loader import read_story
from storybible.routes.queries import Routes
from storybible.structure.findings import structure_findings

MILL = """# title: The Mill
VAR has_key = false
CONST MILLER = "Odo"
-> yard

=== yard ===
{MILLER} waits by the <i>gate</i>. // he is always there
* (ask) "Where is the key?"[] I ask.
  He points <>
  at the well. # sound: creak
  -> well
* [Knock] -> door # class: loud
= well
The key lies on the rim.
~ has_key = true
-> door

=== door ===
* {has_key} [Unlock it] It opens. -> END
* {yard.ask} [Leave] -> road

=== road ===
# ending
Dust. -> END
"""


def read(site, text):
    return read_story([site.write("story/main.ink", text)])


def found(site, text=None):
    if text:
        site.write("story/main.ink", text)
    return [(each["code"], each["line"]) for each in site.json("check")["findings"]]


def test_knots_and_stitches_are_passages_with_prose_and_links(site):
    story = read(site, MILL)
    assert (story.title, story.start, list(story.passages)) == (
        "The Mill",
        "yard",
        ["yard", "yard.well", "door", "road"],
    )
    yard = story.passages["yard"]
    assert yard.sentences == (
        "Odo waits by the gate.",
        '"Where is the key?"',
        "I ask.",
        "He points at the well.",
    )
    assert [(k.target, k.label, k.line) for k in yard.links] == [
        ("yard.well", '"Where is the key?"', 8),
        ("door", "Knock", 12),
    ]
    assert yard.line_at(yard.prose.index("at the well")) == 10
    assert yard.condition_at(yard.prose.index("He points")) == "the reader chooses “Where is the key?”"
    assert [link.condition for link in story.passages["door"].links] == ["yard.ask"]
    assert story.passages["road"].tags == ("ending",)


def test_a_passage_can_be_an_ending_and_lead_on_and_a_reader_be_stuck_there(site):
    site.write("story/main.ink", MILL)
    result = site.json("inspect")
    assert (result["endings"], result["routes"]) == (["door", "road"], "3")
    [stuck] = result["findings"]
    assert (stuck["code"], stuck["line"], "has_key or yard.ask" in stuck["message"]) == ("stuck", 20, True)
    assert stuck["walkthrough"] == [
        {"passage": "yard", "choice": "Knock"},
        {"passage": "door", "choice": None},
    ]


def test_reach_takes_a_condition_in_ink(site):
    site.write("story/main.ink", MILL)
    assert site.json("reach", "door", "--where", "has_key and yard.ask")["always_after"] == [
        "yard",
        "yard.well",
    ]
    assert site.json("reach", "door", "--where", "has_key", "--without", "yard.well")["reachable"] == "no"
    assert "cannot be read" in site.run("reach", "door", "--where", "has_kye").output


def test_text_after_a_gather_has_a_condition_only_if_a_reader_can_miss_it(site):
    text = "-> a\n== a\n* [Left]\n* [Right]\n- Both meet.\n* [Stay]\n* [Go] -> END\n- Only some.\n-> END"
    passage = read(site, text).passages["a"]
    conditions = [passage.condition_at(passage.prose.index(words)) for words in ("Both", "Only")]
    assert conditions == [None, "the reader gets this far"]


@pytest.mark.parametrize(
    ("weave", "code"),
    [
        ("* [Ask] Odo has grey eyes.\n* [Look] Odo has brown eyes.\n- -> END", "differs-by-branch"),
        ("- (top)\n* [Ask] Odo has grey eyes.\n* [Look] Odo has brown eyes.\n* -> END\n- -> top", "conflict"),
    ],
)
def test_two_choices_contradict_each_other_only_if_one_reader_can_take_both(site, weave, code):
    assert [each for each, _ in found(site, f"Odo smiles, and Odo speaks.\n{weave}")] == [code]


def test_a_tunnel_is_shown_in_place_unless_it_is_a_chapter(site):
    story = read(
        site,
        "-> a\n== a\n-> aside ->\n-> chapter -> b\n== b\n-> aside -> END\n== aside\nHm. ->->\n"
        "== chapter\nOne. -> more\n= more\nTwo. ->->",
    )
    kinds = {(name, link.target): link.kind for name, p in story.passages.items() for link in p.links}
    assert (kinds["a", "aside"], kinds["a", "chapter"], kinds["chapter.more", "a"]) == (
        "include",
        "jump",
        "jump",
    )
    routes = Routes(story)
    assert (routes.endings, routes.default_route) == (("b",), ("a", "chapter", "chapter.more", "a", "b"))


def test_a_hub_at_the_start_is_no_ending(site):
    story = read(site, "-> hub\n== hub\n* [Shop] -> shop\n+ [Home] -> END\n== shop\nShut. -> hub")
    assert Routes(story).endings == ("hub",)


def test_a_tag_on_one_choices_ending_does_not_end_the_story_for_the_rest(site):
    story = read(site, "-> a\n== a\n* [Jump] You fall. # ending\n-> END\n* [Wait] -> b\n== b\nDawn. -> END")
    assert Routes(story).endings == ("a", "b")


def test_the_reader_edition_hides_a_spoiler_with_its_stitches(site):
    site.write(
        "story/main.ink",
        "-> a\n== a\n* One\n* Two\n- Both. -> b.late\n== b\n# spoiler\n= late\nOdo did it. -> END",
    )
    site.build(audience="reader", full_text=True)
    assert ("Both." in site.text("passages/a"), "sb-if" in site.html("passages/a")) == (True, False)
    assert not any(
        "did it" in file.read_text(encoding="utf-8")
        for file in site.out.rglob("*")
        if file.suffix in (".html", ".json")
    )


def test_a_knot_is_reached_through_its_stitches(site):
    text = "-> house.attic\n== house\nNever read.\n-> END\n= attic\nDust. -> END"
    assert found(site, text) == [("never-shown", 2)]
    assert site.json("reach", "house")["reachable"] == "yes"


def test_includes_are_followed_once_from_the_main_file(site):
    site.write("story/zz.ink", "INCLUDE Parts/a.ink\nINCLUDE parts/gone.ink\nFirst. -> a")
    site.write("story/parts/a.ink", "INCLUDE parts/b.ink\nINCLUDE zz.ink\nEarlier.\n== a\nOne. -> b")
    site.write("story/parts/b.ink", "\ufeff== b\r\nTwo. -> END\r\n")
    site.write("story/sketch.ink", "A sketch.")
    story = read_story([site.root / "story"])
    assert {name: p.file.name for name, p in story.passages.items()} == {
        "The beginning": "zz.ink",
        "a": "a.ink",
        "b": "b.ink",
    }
    first = story.passages["The beginning"]
    assert (first.sentences, first.file_at(0).name, first.line_at(0)) == (("Earlier.", "First."), "a.ink", 3)
    assert found(site) == [("unread-file", 2), ("other-story", None)]


def test_a_divert_in_a_variable_lists_where_it_may_lead(site):
    story = read(
        site, "Go. -> hall(-> attic)\n== hall(-> next)\n{TURNS_SINCE(-> hall)} -> next\n== attic\nUp. -> END"
    )
    assert [(link.target, link.kind) for link in story.passages["hall"].links] == [("attic", "computed")]
    assert [passage.ends for passage in story.passages.values()] == [False, False, True]


def test_what_the_game_supplies_is_unknown_and_said_once(site):
    text = "EXTERNAL lucky()\nVAR level = 1\n{lucky(): -> a}\n{lucky() or level > 1: -> b}\n-> END\n"
    text += "== a\nA. -> END\n== b\nB. -> END"
    assert found(site, text) == [("not-followed", 1)]
    assert [site.json("reach", name)["reachable"] for name in "ab"] == ["unknown", "unknown"]


def test_knots_with_nothing_before_them_are_begun_by_a_game(site):
    assert found(site, "== smith\nHello. -> END\n== baker\nGood day. -> END") == []
    assert site.json("inspect")["entries"] == ["baker"]


@pytest.mark.parametrize(("scenes", "reachable"), [(2, "no"), (6, "unknown")])
def test_a_divert_at_the_top_does_not_cut_off_a_games_many_scenes(site, scenes, reachable):
    text = "-> intro\n== intro\nHello. -> END\n" + "".join(
        f"= s{n}\nGood day. -> END\n" for n in range(scenes)
    )
    assert bool(found(site, text)) == (reachable == "no")
    assert site.json("reach", "intro.s1")["reachable"] == reachable


@pytest.mark.parametrize(
    ("line", "subject", "remedy"),
    [
        ("She is {mood: glad. -> later", "{", "Add a “}”"),
        ("* [Ask her. -> later", "]", "Add it"),
        ("~ mood = (1 +", "~ mood = (1 +", "Give a name"),
        ("Yes | no -> later", "|", "write \\|"),
        ("VAR gold", "gold", "VAR gold = …"),
        ("{mod: Glad.}", "mod", "“mood”?"),
        ("~ cheer(mood)", "cheer", "EXTERNAL"),
        ("{mood: a|b|c}", "|", "Remove the others"),
    ],
)
def test_a_broken_line_is_named_and_the_rest_is_read(site, line, subject, remedy):
    text = f"VAR mood = 1\n-> first\n== first\n{{mood}} Before.\n{line}\n* [On] -> later\n== later\nAfter. -> END"
    story = read(site, text)
    [fault] = structure_findings(story, Routes(story))
    assert (fault.kind.code, fault.subjects) == ("bad-source", (subject,))
    assert (fault.file.name, fault.line, fault.passage) == ("main.ink", 5, "first")
    assert remedy in fault.remedy
    assert story.passages["later"].prose == "After."


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("-> a\n== a\n{true:\nOpen.\n-> b\n== b\nB. -> END", [("bad-source", 3)]),
        ("-> a\n== a\nA. -> END\n/* never closed\n== b\nB.", [("bad-source", 4)]),
        ("-> a\n== a\nA. -> bb\n== b\nB. -> END", [("broken-link", 3), ("unreachable", 4)]),
        ("-> a\n== a\nA. -> END\n== a\nAgain. -> END", [("duplicate-passage", 4), ("unreachable", 4)]),
        ("-> a\n== a\nAnd then", [("stuck", 3)]),
        ("-> a\n== a\n* A\n- -> END\n* B -> END", [("never-shown", 5)]),
    ],
    ids=["open brace", "open comment", "no such knot", "one name twice", "no end", "a choice after the end"],
)
def test_faults_of_structure(site, text, expected):
    assert sorted(found(site, text)) == expected


def test_nesting_past_the_limit_is_refused(site):
    with pytest.raises(StoryBibleError, match="nested more than"):
        read(site, "\n".join("*" * depth + " On" for depth in range(1, 200)))


def test_compiled_ink_gets_a_remedy(site):
    with pytest.raises(StoryBibleError, match=r"\.ink file instead"):
        read_story([site.write("story.json", {"inkVersion": 21, "root": []})])


def test_a_passages_page_indents_the_text_of_each_choice(site):
    site.write(
        "story/main.ink", "-> a\n== a\nTop.\n* [Ask] He nods <>\n* * Why? Because.\n- <> again. -> END"
    )
    paragraphs = re.findall(
        r'<p(?: class="sb-chosen ?(.*?)" style="--sb-depth: (\d)")?>(.*?)</p>',
        site.build().html("passages/a"),
    )
    assert paragraphs[:5] == [
        ("", "", "Top."),
        ("sb-option sb-label", "1", "Ask"),
        ("", "1", "He nods"),
        ("sb-option", "2", "Why? Because."),
        ("", "", "again."),
    ]


def test_story_text_stays_text(site):
    escaped = "".join(f"\\{letter}" for letter in HOSTILE.replace("<script>", "&lt;script&gt;"))
    site.write("story/main.ink", f"-> a\n== a\n* [{escaped}] {escaped}\n- -> END")
    assert "<script>" not in site.build().html("passages/a")
    assert "{{ 7*7 }}" in site.text("passages/a")


MARKS = [
    *'{}[]|*+-~#\\():\n\n"',
    "->",
    "->->",
    "<-",
    "<>",
    "\n== a\n",
    "\n= b\n",
    "a",
    " b ",
    "VAR a = 1\n",
    "else:",
]
MARKS += [
    "LIST l = x, y\n",
    "\n== function f(ref a)\n",
    "f(a)",
    "END",
    "return ",
    "temp a = ",
    "\n* (c)",
    "\n- (d)",
]


@given(st.lists(st.sampled_from(MARKS), max_size=40).map("".join))
def test_any_jumble_is_read(tmp_path_factory, text):
    file = tmp_path_factory.getbasetemp() / "jumble.ink"
    file.write_text(f"Once.\n{text}", encoding="utf-8")
    story = read_story([file])
    assert story.passages[story.start].prose.startswith("Once.")
    assert all(0 < (f.line or 1) <= text.count("\n") + 2 for f in structure_findings(story, Routes(story)))
    for passage in story.passages.values():
        assert all(a[0] <= b[0] for a, b in pairwise(passage.line_marks))
        assert all(0 <= each.start < each.end <= len(passage.prose) for each in passage.conditionals)


@pytest.mark.parametrize("name", ["the-intercept", "ld41-emoji", "roguelike"])
def test_a_real_story_goes_from_init_to_a_strict_build(site, corpus, name):
    expected = json.loads((corpus / "ink" / name / "expected.json").read_text(encoding="utf-8"))
    shutil.copyfile(corpus / "ink" / name / expected["main"], expected["main"])
    story = read_story([site.root])
    told = {each for each, passage in story.passages.items() if passage.role == "story"} - {"The beginning"}
    assert told == {*expected["knots"], *expected["stitches"]}
    assert sorted(story.program.routines) == sorted(expected["functions"])
    assert {use.name for p in (*story.passages.values(), *story.scripts) for use in p.variables} == {
        *expected["variables"]
    }
    assert story.findings == ()
    assert site.build_as_initialised().broken_links() == []
