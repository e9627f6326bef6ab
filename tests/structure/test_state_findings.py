"""The findings that depend on a story's state, through `storybible inspect`."""

import pytest

END = "\n:: Out\nDaylight."


def inspect(site, twee, format="sugarcube", canon=None):
    options = ["--canon", site.write("canon.yml", canon)] if canon else []
    return site.json("inspect", "--story", site.write("story.twee", twee), "--format", format, *options)


def found(report):
    return [(finding["code"], finding["severity"]) for finding in report["findings"]]


def answers(report):
    return {passage["name"]: passage["reach"] for passage in report["passages"]}


@pytest.mark.parametrize(
    ("format", "start", "quote"),
    [
        ("sugarcube", "<<set $n to 5>><<if $n gt 1>>Many.<<elseif $n gt 2>>Lots.<</if>>", "Lots."),
        ("harlowe", "(set: $n to 5)(if: $n > 1)[Many.](else:)[Few. (if: $n is 5)[Five.]]", "Few. Five."),
        ("chapbook", "n: 5\n--\n[if n < 2]\nFew.\n[continue]", "Few."),
        ("snowman", "<% s.n = 5 %><% if (s.n < 2) { %>Few.<% } %>", "Few."),
    ],
)
def test_text_that_no_reader_sees(site, format, start, quote):
    [finding] = inspect(site, f":: Start\n{start}\n[[Out]]{END}", format)["findings"]
    assert (finding["code"], [each["quote"] for each in finding["quotes"]]) == ("never-shown", [quote])
    assert "only ever 5" in finding["message"]


def test_one_condition_that_never_holds_is_one_finding(site):
    twee = ":: Start\n<<set $debug to false>><<if $debug>>One.<</if>> <<if false>>Cut.<</if>> [[Out]]"
    [finding] = inspect(site, twee + END + " <<if $debug>>Two.<</if>>")["findings"]
    assert (finding["code"], finding["subjects"]) == ("never-shown", ["$debug"])
    assert [(each["passage"], each["quote"]) for each in finding["quotes"]] == [
        ("Start", "One."),
        ("Out", "Two."),
    ]
    assert "2 pieces" in finding["message"]


def test_flags_that_are_never_set_together(site):
    twee = """:: Start\n<<set $a to false, $b to false>>[[A->Hall][$a to true]] [[B->Hall][$b to true]]
:: Hall\n<<if $a and $b>>[[Vault]]<</if>> [[Out]]\n:: Vault\n[[Hoard]]\n:: Hoard\nGold."""
    report = inspect(site, twee + END)
    assert found(report) == [("unreachable", "major")]
    assert report["findings"][0]["subjects"] == ["Vault", "Hoard"]
    assert [p["name"] for p in report["passages"] if not p["reachable"]] == ["Vault", "Hoard"]


@pytest.mark.parametrize(
    ("format", "start", "says"),
    [
        ("sugarcube", '<<set $bag to ["sword"]>><<if $bag.includes("swrod")>>Armed.<</if>>', "“sword”?"),
        (
            "sugarcube",
            '<<set $me to {job: "smith"}>><<switch $me.job>><<case "Smith">>Hot.<</switch>>',
            "$me.job",
        ),
        ("sugarcube", '<<set $on to true>><<if $on is "true">>Lit.<</if>>', "only ever true"),
        ("harlowe", '(set: $job to "smith")(if: $job is not "smiht")[Cold.]', "“smith”?"),
        ("harlowe", "(set: $day to (either: 1, 2))(if: $day is 3)[Late.]", "only ever 1 or 2"),
    ],
)
def test_a_value_that_is_never_held(site, format, start, says):
    [finding] = inspect(site, f":: Start\n{start} [[Out]]{END}", format)["findings"]
    assert (finding["code"], says in finding["message"]) == ("impossible-value", True)


@pytest.mark.parametrize(
    ("format", "test"),
    [
        ("sugarcube", '<<if previous() is "Outt">>A.<</if>>'),
        ("harlowe", '(if: (history:) contains "Outt")[A.]'),
    ],
)
def test_a_passage_that_there_is_not(site, format, test):
    assert found(inspect(site, f":: Start\n{test} [[Out]]{END}", format)) == [("unknown-passage", "major")]


def test_numbered_variables_are_no_slips_for_one_another(site):
    twee = ":: Start\n<<set $door1 to 1, $door2 to 1, $hasKey to 1, $haskey to 2>>$door1 $hasKey [[Out]]"
    assert found(inspect(site, twee + END)) == [("variable-typo", "major"), ("variable-never-read", "minor")]


@pytest.mark.parametrize(
    "source",
    [
        '<<textbox "$typed" "">><<link "Say">><<set $word to $typed + "s">><</link>>',
        "<<set $word to setup.guess()>>",
        "<<set $word to 'a'>><<script>>$(document).on('keyup', () => { State.variables.word = 'b' })<</script>>",
        "<<set $word to 'a'>><<link 'Try'>><<fromalibrary>><</link>>",
    ],
)
def test_what_cannot_be_followed_rules_nothing_out(site, source):
    report = inspect(
        site, f":: Start\n{source} [[Gate]]\n:: Gate\n<<if $word is 'yes'>>[[Out]]<</if>> [[Start]]{END}"
    )
    assert answers(report)["Out"] == "unknown"
    assert {code for code, _ in found(report)} <= {"unknown-macro", "no-way-out"}


@pytest.mark.parametrize("change", ["<script>$n = 2</script>", "(set: $n += 1)"])
def test_what_only_some_releases_of_harlowe_run_rules_nothing_out(site, change):
    report = inspect(site, f":: Start\n(set: $n to 1){change}(if: $n is 2)[[[Out]]]{END}", "harlowe")
    assert answers(report)["Out"] != "no"


SOFT_LOCK = """:: Start\n<<set $lamp to false>>[[Take the lamp->Cave][$lamp to true]] [[Go without->Cave]]
:: Cave\nDark. <<if $lamp>>[[Out]]<</if>>"""


def test_a_dead_end_comes_with_its_choices(site):
    [finding] = inspect(site, SOFT_LOCK + END)["findings"]
    assert finding["walkthrough"] == [
        {"passage": "Start", "choice": "Go without"},
        {"passage": "Cave", "choice": None},
    ]
    assert "Route: Start (“Go without”) → Cave" in site.run("check", "--story", "story.twee").stdout


def test_a_dead_end_that_the_author_calls_an_ending(site):
    report = inspect(site, SOFT_LOCK + END, canon="endings: [Cave]")
    assert (found(report), "Cave" in report["endings"]) == ([], True)


def test_a_loop_whose_way_out_can_be_lost(site):
    twee = """:: Start\n<<set $coin to true>>[[Quay]]\n:: Quay\n[[Inn]] <<if $coin>>[[Pay->Out]]<</if>>
:: Inn\n[[Drink->Quay][$coin to false]] [[Leave->Quay]]"""
    [finding] = inspect(site, twee + END)["findings"]
    assert (finding["code"], finding["subjects"]) == ("stuck", ["Quay", "Inn"])
    assert [step["choice"] for step in finding["walkthrough"]] == ["Quay", "Inn", "Drink", None]


def test_the_canon_file_says_what_is_an_ending(site):
    twee = ":: Start\n[[Map]] [[Won]]\n:: Map\nA coast.\n:: Won\nHome. [[Thanks]]\n:: Thanks\nTo all."
    report = inspect(site, twee, canon="endings: [Won, Wno]\nnot_endings: Map")
    assert (report["endings"], found(report)) == (["Won"], [("canon-unmatched", "minor")])


def test_a_passage_whose_link_may_lead_anywhere_is_no_ending(site):
    twee = ':: Start\n[[Lift]] [[Out]]\n:: Lift\n<<link "Go">><<script>>Engine.play(prompt())<</script>><</link>>'
    report = inspect(site, twee + END + "\n:: Roof\nSky.")
    assert (report["endings"], answers(report)["Roof"]) == (["Out"], "unknown")
    finding = report["findings"][0]
    assert (finding["code"], finding["subjects"]) == ("unreachable", ["Roof"])
    assert "“Lift”" in finding["message"]


def test_passage_names_in_typescript_are_followed(site):
    site.write("story/menu.ts", 'Macro.add("leave", { handler(): void { Engine.play("Out" as string); } });')
    site.write("story/story.twee", ':: Start\n<<link "Go">><<leave>><</link>>' + END)
    report = site.json("inspect", "--story", "story")
    assert (answers(report)["Out"], found(report)) == ("yes", [])


def test_a_minified_library_defines_macros(site):
    site.write("story/toast.min.js", '!function(){Macro.add("toast",{tags:null,handler:function(){}})}();')
    site.write("story/story.twee", ":: Start\n<<toast>>Saved.<</toast>> [[Out]]" + END)
    assert found(site.json("inspect", "--story", "story", "--format", "sugarcube")) == []


def test_scripts_that_were_not_given_are_one_finding_and_no_ending(corpus, site):
    report = site.json("inspect", "--story", corpus / "stories/antony-cleopatra")
    assert (report["endings"], [code for code, _ in found(report)].count("unreachable")) == ([], 1)
    assert all(passage["reachable"] for passage in report["passages"])


def test_past_the_budget_nothing_is_ruled_out_and_routes_follow_the_links(site, monkeypatch):
    for budget in ("STEPS_TO_ESTIMATE", "STEPS_TO_ESTIMATE_ROUGHLY", "STEPS_TO_EXPLORE"):
        monkeypatch.setattr(f"storybible.play.play.{budget}", 60)
    rooms = "".join(f"\n:: R{n}\n<<set $n += 1>>[[R{n + 1}]]" for n in range(9))
    report = inspect(
        site, f":: Start\n<<set $n to 0>>[[R0]]{rooms}\n:: R9\n<<if $n is 0>>[[Out]]<</if>>{END}"
    )
    assert [answers(report)[name] for name in ("Start", "Out")] == ["yes", "unknown"]
    assert (report["routes"], report["follows_state"], found(report)) == ("1", False, [])
    assert "may not be playable" in site.run("inspect", "--story", "story.twee").stdout
