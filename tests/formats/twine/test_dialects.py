from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from storybible.findings import kinds
from storybible.formats.loader import read_story
from storybible.formats.raw import RawPassage
from storybible.formats.twine.dialects.detection import named_dialect
from storybible.formats.twine.javascript.tree_sitter_parser import parse
from storybible.formats.twine.scan.context import StoryContext
from storybible.formats.twine.scan_cache import scan_passage

FORMATS = ["harlowe", "sugarcube", "chapbook", "snowman"]
OTHERS = "\n:: A\nOne.\n:: B\nTwo.\n"


@pytest.fixture
def start(site):
    def read(format, text, more=""):
        return read_story([site.write("s.twee", f":: Start\n{text}{OTHERS}{more}")], format).passages["Start"]

    return read


@pytest.mark.parametrize(
    ("format", "text", "prose"),
    [
        ("harlowe", '(set: $a to "x)y")Rain (text-colour: red)[falls].', "Rain falls."),
        ("harlowe", "''Bold'' and //thin// and 2 * 3", "Bold and thin and 2 * 3"),
        ("harlowe", '(print: "Run, " + $who + "!")', "Run, [who]!"),
        ("harlowe", '(either: "Yes.", "No.")', "Yes. / No."),
        ("harlowe", "|a>[One] [two]<b| `[[three]]`", "One two [[three]]"),
        ("harlowe", "{One\ntwo} \\\nthree", "One two three"),
        ("harlowe", "She left (note: it was late by then).", "She left (note: it was late by then)."),
        ("harlowe", "(if: $bag's length > 0)[It's full.](else:)[It's not.]", "It's full. It's not."),
        ("harlowe", '(dialog: "Who goes there?", "OK")', "Who goes there?"),
        ("harlowe", '(link: "Knock")[Nobody comes.]', "Knock Nobody comes."),
        ("harlowe", "It costs $5, see http://a.example//b", "It costs $5, see http://a.example//b"),
        ("sugarcube", '<<say "Odo" "Mind the step.">>', "Odo: Mind the step."),
        ("sugarcube", '<<speech "Odo">>Mind the step.<</speech>>', "Odo: Mind the step."),
        ("sugarcube", '<<set $name to "Odo">>$name waves.', "Odo waves."),
        ("sugarcube", '<<textbox "$heroName" "">>Hello, $heroName.', "Hello, [hero name]."),
        ("sugarcube", '<<if $a > 1 and $b is ">>">>Yes<<else>>No<</if>>', "Yes No"),
        ("sugarcube", "<<silently>>hidden<</silently>>@@.red;Shown@@ /* no */", "Shown"),
        ("sugarcube", "<<nobr>>a\nb<</nobr>><br>c &amp; d", "a b\nc & d"),
        ("sugarcube", '<<script>>a = [[1]];<</script>><<set $g to [[1,2],[3]]>>"""$raw"""', "$raw"),
        ("sugarcube", '<<linkreplace "Wait">>He comes.<</linkreplace>>', "Wait He comes."),
        ("sugarcube", '<<= $hurt ? "You limp." : "You run.">>', "You limp. / You run."),
        ("sugarcube", '<<audio "dark wind" play>><style>p {a: b}</style>Dusk.', "Dusk."),
        (
            "chapbook",
            "a: 1\n--\n# Dusk\n\n[note]\nFix me.\n[continue]\n_Rain_ on {place}.",
            "Dusk\n\nRain on [place].",
        ),
        ("chapbook", "{reveal link: 'Look', text: 'A gull.'}", "Look A gull."),
        ("chapbook", "[JavaScript]\nlet a = 1;\n[cont'd]\n> [[A]]", "A"),
        ("snowman", "<% s.a = 1 %><p>**Rain** on <%= s.place %>.</p>", "Rain on [place]."),
        ("harlowe", '(link-reveal: "Wait")[, no.] (t8n: "a")+(color: red)[Go.]', "Wait, no. Go."),
        ("harlowe", '(set: $n to (prompt: "What is your name?", ""))Hi, $n.', "Hi, [n]."),
        ("harlowe", '(link-goto: "A")(link-goto: "B") (Note: Be quick!)', "A B (Note: Be quick!)"),
        ("harlowe", """(print: "<img src='" + $pic + "'>Dusk.")""", "Dusk."),
        ("sugarcube", '<<set $pc to {name: "Odo"}>>$pc.name waves.', "Odo waves."),
        ("sugarcube", '<<set $pc.name to "Odo">><<textbox "$pc.name" "">>$pc.name', "[pc name]"),
        ("sugarcube", '<<set $pc.name to "Odo">><<set $pc to $other>>$pc.name', "[pc name]"),
        ("sugarcube", '<<character "odo" "Odo Marsh" "o.png">><<odo>>Mind.<</odo>>', "Odo Marsh: Mind."),
        ("sugarcube", '<<silently>>$a <<print "b">><</silently>>Dusk.', "Dusk."),
        (
            "chapbook",
            "pc.name: 'Odo'\n--\n[if a[0]]\n{pc.name}\n[She goes.]\n{no ambient sound}",
            "Odo\n[She goes.]",
        ),
        (None, "He [sic] said {so}. [[Go->A]]", "He [sic] said {so}. Go"),
    ],
)
def test_prose_keeps_the_words_and_drops_the_code(start, format, text, prose):
    assert start(format, text).prose == prose


@pytest.mark.parametrize(
    ("format", "text", "links"),
    [
        ("harlowe", "[[a->b->A]] [[B<-c]] [[d->e|A]]", "A choice, B choice, A choice"),
        ("harlowe", '(Go_To: "A")(redirect: "B")(display: "A")', "A jump, B jump, A include"),
        ("harlowe", '(link-goto: "A")(click-goto: ?door, "B")', "A choice, B choice"),
        ("harlowe", '(goto: (either: "A", "B"))', "A computed, B computed"),
        ("harlowe", '(visited: "A")(link-undo: "Back")(link-goto: "Back", (history:)\'s last)', ""),
        ("harlowe", "(goto: $where)", "$where computed"),
        ("sugarcube", "[[a|b->c]] [[x|A][$a to 1]] [[y|~B]]", "b->c choice, A choice, B choice"),
        ("sugarcube", '<<link"x" "A">><</link>><<button [[y|B]]>><</button>>', "A choice, B choice"),
        ("sugarcube", '<<link "A">><</link>>[[out|https://a.example]] [[Back|previous()]]', ""),
        ("sugarcube", '[img[x.png][A]] <a data-passage="B">b</a>', "A choice, B choice"),
        ("sugarcube", '<<choice "A" "label">><<actions "B">>', "A choice, B choice"),
        ("sugarcube", '<<goto [[A]]>><<run Engine.play("B")>><<display "A">>', "A jump, B jump, A include"),
        ("sugarcube", '[[x|"A"]] <<goto `either("A", "B")`>>', "A choice, A computed, B computed"),
        ("sugarcube", "<<A>>", "A include"),
        ("chapbook", "{link to: 'A', label: 'x'} {embed passage: 'B'} {back link}", "A choice, B include"),
        ("harlowe", """(set: $to to "B")(print: "[[Go->" + $to + "]]")""", "B computed"),
        ("harlowe", """(print: "[[Back->" + (history:)'s last + "]]")""", ""),
        ("sugarcube", """<<set $to to "B">><<= '<<link "Go" "' + $to + '">><</link>>'>>""", "B computed"),
        ("sugarcube", '<<run Dialog.create().wikiPassage("A")>><<popup "B">>', "A include, B include"),
        ("snowman", """<a href="javascript:story.show('A')">Go</a>""", "A jump"),
        ("chapbook", "[[a->b|A]]", "A choice"),
        ("snowman", "<% story.show('A') %><%= story.render('B') %>", "A jump, B include"),
    ],
)
def test_links_of_each_kind(start, format, text, links):
    assert ", ".join(f"{link.target} {link.kind}" for link in start(format, text).links) == links


@pytest.mark.parametrize(
    ("format", "text", "test"),
    [
        ("harlowe", "Dusk. (if: $lit)[Glow. [[A]]] (else:)[Dark.] After.", "$lit"),
        ("sugarcube", "Dusk. <<if $lit>>Glow. [[A]]<<else>>Dark.<</if>> After.", "$lit"),
        ("sugarcube", "Dusk. <<if $lit>>Glow. [[A]]<<else>>Dark.<<endif>> After.", "$lit"),
        ("chapbook", "Dusk.\n[if lit]\nGlow. [[A]]\n[else]\nDark.\n[continue]\nAfter.", "lit"),
        ("snowman", "Dusk. <% if (s.lit) { %>Glow. [[A]]<% } else { %>Dark.<% } %> After.", "s.lit"),
    ],
)
def test_conditions_cover_their_own_text(start, format, text, test):
    passage = start(format, text)
    found = [passage.condition_at(passage.prose.index(word)) for word in ("Dusk", "Glow", "Dark", "After")]
    assert found == [None, test, f"not ({test})", None]
    assert passage.links[0].condition == test


@pytest.mark.parametrize(
    ("format", "text", "are_set", "are_read"),
    [
        (
            "harlowe",
            '(set: $a to $b + 1, $c\'s x to "$no")(put: 1 into $d)(input: bind $e)',
            "$a $c $d $e",
            "$b",
        ),
        (
            "sugarcube",
            '<<set $a.x += $b>><<textbox "$c" "">><<if $d == _t>><</if>>[[A][$e = 1]]',
            "$a $c $e",
            "$b $d",
        ),
        ("sugarcube", "<<script>>const v = State.variables; v.a = State.variables.b;<</script>>", "$a", "$b"),
        ("chapbook", "a (b > 1): c + random.d6\nconfig.x: 1\n--\n{d} {text input for: 'e'}", "a e", "b c d"),
        ("sugarcube", '<<run $bag.push($b)>><<if $c.includes("x")>><</if>>', "$bag", "$b $c"),
        ("snowman", "<% s.a = s.b == 2; s['c'] = 1 %>", "s.a s.c", "s.b"),
    ],
)
def test_variables_set_and_read(start, format, text, are_set, are_read):
    uses = start(format, text).variables
    assert " ".join(sorted(use.name for use in uses if use.is_set)) == are_set
    assert " ".join(sorted(use.name for use in uses if not use.is_set)) == are_read


def test_a_widget_gives_its_caller_its_own_links_and_not_its_neighbours(start):
    widgets = ':: W [widget]\n<<widget "go">>[[A]]<</widget>><<widget "other">>[[B]]<</widget>>'
    assert [link.target for link in start("sugarcube", "<<go>>", widgets).links] == ["A"]


def test_a_widget_that_is_handed_its_target(start):
    widgets = ':: W [widget]\n<<widget "door">><<link _args[0] _args[1]>><</link>><</widget>>'
    [link] = start("sugarcube", '<<door "Go in" "B">>', widgets).links
    assert (link.target, link.label) == ("B", "Go in")


def test_a_jump_in_a_function_belongs_to_the_passage_that_calls_it(start):
    script = ':: Code [script]\nsetup.fail = function () {\n  Engine.play("B");\n};'
    assert [link.target for link in start("sugarcube", "<<run setup.fail()>>", script).links] == ["B"]


def test_a_template_shows_the_name_that_it_stands_for(start):
    code = ":: Code [script]\nTemplate.add('ferry', 'Odo');"
    assert start("sugarcube", "?ferry waves. Why?No reason.", code).prose == "Odo waves. Why?No reason."


@pytest.mark.parametrize(("format", "role"), [("harlowe", "interface"), ("sugarcube", "story")])
def test_a_tag_is_special_only_in_its_own_format(site, format, role):
    assert read_story([site.write("s.twee", ":: Top [header]\nHi.")], format).passages["Top"].role == role


def test_a_choice_on_a_line_of_its_own_is_not_a_sentence_of_the_story(start):
    assert start("harlowe", "It rains. Odo waits.\n> [[No. Not yet.->A]]").sentences == (
        "It rains.",
        "Odo waits.",
    )


def test_storylets_are_offered_where_they_are_opened(start):
    [link] = start("harlowe", "(link-storylet: 1)", ":: Dream\n(storylet: when $tired)Sleep.").links
    assert (link.target, link.kind, link.condition) == ("Dream", "computed", "$tired")


def test_prose_and_links_keep_their_lines(start):
    passage = start("sugarcube", "\n<<set $a to [\n1]>>\nFirst.\n/*\n*/ Second \\\nthird [[A]]")
    assert [passage.line_at(passage.prose.index(word)) for word in ("First", "Second", "third")] == [5, 7, 8]
    assert passage.links[0].line == 8


@pytest.mark.parametrize(
    ("text", "format"),
    [
        ("(set: $a to 1)", "harlowe"),
        ("(color: red)[Hi]", "harlowe"),
        ("<<set $a to 1>>", "sugarcube"),
        ("a: 1\n--\nHi", "chapbook"),
        ("<% a %>", "snowman"),
        ("[[A]]", None),
    ],
)
def test_the_format_is_guessed(site, text, format):
    assert read_story([site.write("s.twee", f":: Start\n{text}")]).format == format


@pytest.mark.parametrize(
    ("format", "text", "kind", "subject"),
    [
        ("harlowe", "(if: $a", kinds.UNCLOSED_MARKUP, "(if:"),
        ("sugarcube", "<<if $a", kinds.UNCLOSED_MARKUP, "<<if"),
        ("sugarcube", "<!--", kinds.UNCLOSED_MARKUP, "<!--"),
        ("snowman", "<% a", kinds.UNCLOSED_MARKUP, "<%"),
        ("chapbook", "[[Go", kinds.UNFINISHED_LINK, "[[Go"),
    ],
)
def test_unclosed_markup_is_reported_and_loses_no_prose(site, format, text, kind, subject):
    story = read_story([site.write("s.twee", f":: Start\n{text}\n\nThe gulls left.")], format)
    assert story.passages["Start"].prose.endswith("The gulls left.")
    assert [(each.kind, each.subjects, each.line) for each in story.findings] == [(kind, (subject,), 2)]


FRAGMENTS = [
    *"[]()<>{}\"'`|\\\n :,+*_$?",
    *(
        "[[",
        "]]",
        "->",
        "][",
        "<<",
        ">>",
        "<%",
        "%>",
        "<%=",
        "/*",
        "*/",
        "<!--",
        "-->",
        "\n--\n",
        "[img[",
        "@@",
    ),
    *(
        "(if:",
        "(else:)",
        "(set:",
        "(link:",
        "(goto:",
        "(print:",
        "(link-goto:",
        "(click:",
        " to ",
        "$a",
        "word",
    ),
    *("<<if ", "<<else>>", "<</if>>", "<<link ", "<<widget ", "<<case ", "<<choice ", "<<textbox ", "<<say "),
    *(
        "<<script>>",
        "<</script>>",
        "<a data-passage=",
        "{link to:",
        "{reveal link:",
        "\n[if a]\n",
        "a: ",
        '"A"',
    ),
]


def scanned(format, text):
    raw = RawPassage("Start", text, Path("s.twee"), 1, 2)
    return scan_passage(raw, named_dialect(format), StoryContext(), {"A"})


@given(st.sampled_from(list(FORMATS)), st.lists(st.sampled_from(FRAGMENTS), max_size=25).map("".join))
def test_any_jumble_of_markup_gives_offsets_inside_the_prose(format, text):
    scan = scanned(format, text)
    prose = scan.prose
    assert prose == prose.strip()
    assert all(0 <= span.start < span.end <= len(prose) for span in scan.conditionals)
    assert all(offset < len(prose) and 2 <= line <= 2 + text.count("\n") for offset, line in scan.line_marks)


@pytest.mark.parametrize(
    ("format", "text"),
    [("harlowe", "(link:,)[a] (click:,)[b] $gold"), ("sugarcube", "<<set $gold to " + "->" * 3000 + ">>")],
    ids=["no arguments", "a long run of nonsense"],
)
def test_code_that_makes_no_sense_still_gives_its_variables(format, text):
    scan = scanned(format, text)
    assert {use.name for use in scan.uses.variables} == {"$gold"}


def test_a_long_dense_script_is_not_taken_for_nonsense():
    assert not parse("a=[1,2];" * 10_000).has_error
