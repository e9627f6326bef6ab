"""Yarn Spinner through the real command, and played choice by choice."""

import json
import shutil

import pytest
from hypothesis import given
from hypothesis import strategies as st

from flows import Reader
from storybible.formats.loader import read_story
from storybible.routes.queries import Routes
from storybible.structure.findings import structure_findings


def yarn(**nodes):
    return "".join(f"title: {title}\n---\n{body}\n===\n" for title, body in nodes.items())


def read(site, text):
    return read_story([site.write("story/talk.yarn", text)])


def found(site, text=None):
    if text:
        site.write("story/talk.yarn", text)
    return [(each["code"], each["line"]) for each in site.json("check")["findings"]]


def answers(story, *words):
    play = Routes(story).play
    places = ((p, p.prose.find(word)) for word in words for p in story.passages.values() if word in p.prose)
    return [play.answer(passage.spot_at(at)) for passage, at in places]


@pytest.mark.parametrize(
    ("line", "prose"),
    [
        ("Mae: It is [wave size=2]very[/wave] [b]late[/]. #line:a1 #sad // cut?", "Mae: It is very late."),
        ("Wait[pause=500/] for <color=\\#f00>it</color>.", "Wait for it."),
        ("\\[Sighs\\] Room \\#4, \\{sic\\}.", "[Sighs] Room #4, {sic}."),
        ("[nomarkup]A [b] stays.[/nomarkup]", "A [b] stays."),
        ('[select value={$who} m="He" f="She" /] left.', "He / She left."),
        ('<<declare $cat = "Tib">>\n{$cat}: I have {$fish + 1} fish.', "Tib: I have … fish."),
        ("<<wave Mae left>>\nDone. <<if true>>", "Done."),
    ],
)
def test_only_the_words_are_prose(site, line, prose):
    assert read(site, yarn(Start=line)).passages["Start"].prose == prose


def test_whoever_has_a_line_is_a_character(site):
    site.write("story/talk.yarn", yarn(Start="Ghost: Boo.\nOld Sailor: Away!\nNote\\: it rains."))
    assert {(n["name"], n["kind"]) for n in site.json("inspect")["names"]} == {
        ("Ghost", "character"),
        ("Old Sailor", "character"),
    }


def test_options_conditions_and_once(site):
    hub = """<<declare $coins = 1>>
<<declare $is_rich = $coins gte 2>>
-> Beg <<once>>
    <<set $coins += 1>>
-> Buy for {$coins} <<if $is_rich>>
    -> Bread
    -> Wine <<if visited("Inn")>>
    <<stop>>
-> Drink <<once if $coins is 1>>
    <<detour Inn>>
<<jump Start>>"""
    story = read(site, yarn(Start=hub, Inn="Ale.\n<<return>>\nNever."))
    reader = Reader(story)
    assert reader.offered == [["Beg", "Drink"]]
    assert [reader.choose(index).offered for index in (1, 0, 0)] == [
        [["Beg"]],
        [["Buy for 2"]],
        [["Bread", "Wine"]],
    ]
    assert [(k.target, k.kind) for k in story.passages["Start"].links] == [("Inn", "include")]
    assert answers(story, "Ale", "Never") == ["yes", "no"]


def test_a_blank_line_parts_two_sets_of_options(site):
    reader = Reader(read(site, yarn(Start="-> A\n-> B\n\n// next\n-> C")))
    assert (reader.offered, reader.choose(0).offered) == ([["A", "B"]], [["C"]])


def test_a_jump_gives_up_the_way_back_and_counts_the_visit(site):
    nodes = {
        "Start": "<<detour Aside>>\nBack.",
        "Aside": '<<jump {"Far"}>>',
        "Far": 'Left. <<if visited("Start")>>',
    }
    assert answers(read(site, yarn(**nodes)), "Back", "Left") == ["no", "yes"]


def test_with_no_option_left_yarn_goes_on_unless_nothing_is_written(site):
    options = "<<set $key to false>>\n-> Open <<if $key>>\n"
    assert answers(read(site, yarn(Start=options + "Locked.")), "Locked") == ["yes"]
    assert ("stuck", 4) in found(site, yarn(Start=options))


def test_a_line_group_surely_gives_a_line_only_if_it_has_no_rival(site):
    lines = "<<set $a to 1>>\n=> One. <<if $a == 1>>\n=> Two. <<if $a == 2>>\nAnd\n=> Three. <<if $a == 1>>\n=> Four."
    assert answers(read(site, yarn(Start=lines)), "One", "Two", "Three", "Four") == [
        "yes",
        "no",
        "unknown",
        "unknown",
    ]


def test_a_node_group_is_one_passage_whose_lines_keep_their_files(site):
    start = (
        "<<enum Mood>>\n<<case Calm>>\n<<case Cross>>\n<<endenum>>\n<<declare $mood = .Calm>>\n<<jump Guard>>"
    )
    site.write("story/a.yarn", yarn(Start=start) + "title: Guard\nwhen: $mood == Mood.Calm\n---\nPass.\n===")
    site.write(
        "story/b.yarn",
        "title: Guard\ntags: gate\nwhen: once if $mood == .Cross\n---\nHalt.\n<<jump Cell>>\n===",
    )
    story = read_story([site.root / "story"])
    guard = story.passages["Guard"]
    at = guard.prose.index("Halt")
    assert (list(story.passages), guard.tags) == (["Start", "Guard"], ("gate",))
    assert (guard.file_at(at).name, guard.line_at(at), answers(story, "Pass", "Halt")) == (
        "b.yarn",
        5,
        ["yes", "no"],
    )
    [broken] = [each for each in site.json("check")["findings"] if each["code"] == "broken-link"]
    assert (broken["file"], broken["line"]) == ("story/b.yarn", 6)


def test_what_belongs_to_the_game_is_no_error(site):
    nodes = {
        "Start": "<<fade_in 2>>\nOdo has grey eyes.\nOdo nods, and Odo smiles.\nRich! <<if $gold > 5 or has_item(1)>>",
        "Well": "Odo has brown eyes.\n<<set $seen to true>>",
        "Values": "<<declare $gold = 0>>",
    }
    site.write("story/talk.yarn", yarn(**nodes))
    result = site.json("inspect")
    assert (result["entries"], result["is_complete"], result["endings"]) == (["Well"], False, [])
    [finding] = result["findings"]
    assert (finding["severity"], "no telling whether one reader meets both" in finding["message"]) == (
        "minor",
        True,
    )
    assert "depends on the game" in site.json("reach", "Well")["reason"]
    assert "Begun by the game" in site.build().text("passages/well")


def test_the_canon_file_can_say_what_the_game_does_next(site):
    site.write(
        "story/talk.yarn",
        yarn(Start="<<set $met to true>>", Later="-> Wave <<if $met>>\n    <<jump Bye>>", Bye="Bye."),
    )
    site.write("canon.yml", {"links": {"Start": "Later"}})
    assert site.json("reach", "Bye", "--where", "$met")["always_after"] == ["Start", "Later"]
    assert site.json("inspect")["endings"] == ["Bye"]


def test_a_start_that_is_written_for_a_second_visit_may_get_one(site):
    assert found(site, yarn(Start="<<once>>\nHello.\n<<else>>\nAgain?\n<<endonce>>")) == []


def test_older_project_files_name_no_files_and_make_one_story(site):
    for name in ("A", "B"):
        site.write(f"story/{name}.yarnproject", yarn(Project=""))
    assert found(site, yarn(Start='<<set $next to "Far">>\n<<jump {$next}>>', Far="Words.")) == []
    assert site.json("reach", "Far")["reachable"] == "yes"


def test_a_project_file_says_which_files_are_the_story(site):
    site.write(
        "story/Mill.yarnproject", {"sourceFiles": ["**/*.yarn", "../extra/*.yarn"], "excludeFiles": ["old/*"]}
    )
    for name, title in (("story/a", "Start"), ("story/old/b", "Old"), ("extra/c", "Extra")):
        site.write(f"{name}.yarn", yarn(**{title: "Words."}))
    story = read_story([site.root / "story"])
    assert (story.title, set(story.passages), story.start) == ("Mill", {"Start", "Extra"}, "Start")


@pytest.mark.parametrize(
    ("line", "subject", "remedy"),
    [
        ("<<set $a to >>", "<<set $a to >>", "Give a $variable"),
        ("<<set a to 1>>", "set", "<<set $name = value>>"),
        ("<<jump Later", "<<", "End it with >>"),
        ("I have {$a coins.", "{", "Add a “}”"),
        ("<<if $a>>", "if", "Add <<endif>>"),
        ("<<endif>>", "endif", "Remove it"),
        ("[[On|Later]]", "[[", "<<jump …>>"),
        ("-> Go <<if a>>", "a", "Write $a"),
    ],
)
def test_a_broken_line_is_named_and_the_rest_is_read(site, line, subject, remedy):
    story = read(site, yarn(Start=f"<<set $a to 1>>\nBefore {{$a}}.\n{line}\n<<jump Later>>", Later="After."))
    [fault] = structure_findings(story, Routes(story))
    assert (fault.kind.code, fault.subjects) == ("bad-source", (subject,))
    assert (fault.file.name, fault.line, fault.passage) == ("talk.yarn", 5, "Start")
    assert remedy in fault.remedy
    assert story.passages["Later"].prose == "After."


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("title: Start\n---\nOne.\n<<jump B>>\n" + yarn(B="Two."), ("bad-source", 1)),
        ("title: Start\nOne.\n<<jump B>>\n===\n" + yarn(B="Two."), ("bad-source", 2)),
        (yarn(Start="<<jump B>>") + "Left over.\n" + yarn(B="Two."), ("stray-text", 5)),
        (yarn(Start="<<jump B>>", B="Two.") + yarn(B="Again."), ("duplicate-passage", 9)),
        (yarn(Start='Hi. <<if visited("Bee")>>\n<<jump B>>', B="Two."), ("unknown-passage", 3)),
    ],
    ids=["no ===", "no ---", "text between nodes", "one title twice", "no such node"],
)
def test_faults_of_structure(site, text, expected):
    assert found(site, text) == [expected]
    assert read_story([site.root / "story"]).passages["B"].prose == "Two."


MARKS = [
    *'{}[]#\\\n\n\n:"(',
    "<<",
    ">>",
    "-> ",
    "=> ",
    "    ",
    "$a",
    "a",
    "<<if $a>>",
    "<<else>>",
    "<<endif>>",
    "<<once>>",
]
MARKS += [
    "<<jump A>>",
    "<<detour Start>>",
    "<<set $a to ",
    "<<declare $a = ",
    "\n===\ntitle: A\n",
    "when: ",
    "\n---\n",
]


@given(st.lists(st.sampled_from(MARKS), max_size=40).map("".join))
def test_any_jumble_is_read(tmp_path_factory, text):
    file = tmp_path_factory.getbasetemp() / "jumble.yarn"
    file.write_text(f"title: Start\n---\nOnce.\n{text}", encoding="utf-8")
    story = read_story([file])
    assert story.passages["Start"].prose.startswith("Once.")
    assert all(0 < (f.line or 1) <= text.count("\n") + 4 for f in structure_findings(story, Routes(story)))


@pytest.mark.parametrize("name", ["advanced-saliency", "ghosty-lads", "wild-space"])
def test_a_real_story_goes_from_init_to_a_strict_build(site, corpus, name):
    expected = json.loads((corpus / "yarn" / name / "expected.json").read_text(encoding="utf-8"))
    for file in expected["files"]:
        shutil.copyfile(corpus / "yarn" / name / file, file)
    result = site.json("inspect", "--story", ".")
    assert sorted(passage["name"] for passage in result["passages"]) == expected["titles"]
    assert [finding for finding in result["findings"] if finding["severity"] != "minor"] == []
    assert site.build_as_initialised().broken_links() == []


def test_stray_text_has_its_file_as_subject(site):
    [finding] = read(site, "Stray.\n===\n" + yarn(Start="One.")).findings
    assert (finding.kind.code, finding.subjects) == ("stray-text", ("talk.yarn",))
