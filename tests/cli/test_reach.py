import pytest

from sites import EXAMPLE

VAULT = """:: StoryInit
<<set $key to false, $gold to 0>>
:: Start
[[Hall]]
:: Hall
[[Shed]] [[Beg->Hall][$gold += 2]] <<if $key>>[[Unlock it->Door]]<</if>> <<if $gold lt 0>>[[Debtors]]<</if>>
<<if random(1, 6) is 6>>[[Garden]]<</if>> <<textbox "$word" "">> [[Speak]]
:: Shed
<<set $key to true>>A key. [[Go back->Hall]]
:: Door
<<goto "Vault">>
:: Vault
Gold.
:: Debtors
Bars. [[Cell]]
:: Cell
Straw.
:: Garden
Roses.
:: Speak
<<if $word is "friend">>[[Mine]]<</if>> [[Hall]]
:: Mine
Dark.
"""


@pytest.fixture
def vault(site):
    site.write("story/story.twee", VAULT)
    site.configure()
    return site


def steps(answer):
    return [(step["passage"], step["choice"]) for step in answer["walkthrough"]]


def test_yes_comes_with_the_choices(vault):
    answer = vault.json("reach", "Vault")
    assert (answer["reachable"], answer["needs_luck"]) == ("yes", False)
    assert steps(answer) == [
        *(("Start", "Hall"), ("Hall", "Shed"), ("Shed", "Go back")),
        *(("Hall", "Unlock it"), ("Door", None), ("Vault", None)),
    ]
    assert set(answer["always_after"]) == {"Start", "Hall", "Shed", "Door"}
    assert "3. In “Shed”, choose “Go back”." in vault.run("reach", "Vault").stdout


def test_no_comes_with_the_reason(vault):
    result = vault.run("reach", "Cell")
    assert result.exit_code == 0
    assert "It lies behind “Debtors”" in result.stdout
    assert "needs $gold lt 0, which never holds there" in result.stdout
    assert (vault.json("reach", "Cell")["reachable"], vault.json("reach", "Cell")["walkthrough"]) == (
        "no",
        [],
    )


def test_chance_and_typing_are_said(vault):
    assert vault.json("reach", "Garden")["needs_luck"]
    assert "depends on chance" in vault.run("reach", "Garden").stdout
    assert ("Hall", "type: friend") in steps(vault.json("reach", "Mine"))


def test_without(vault):
    answer = vault.json("reach", "Vault", "--without", "Shed", "--without", "Garden")
    assert (answer["reachable"], answer["reason"]) == ("no", "Every way there goes through “Shed”.")
    assert vault.json("reach", "Vault", "--without", "Garden")["reachable"] == "yes"
    assert vault.json("reach", "Vault", "--without", "Start")["reachable"] == "no"


def test_where(vault):
    answer = vault.json("reach", "Vault", "--where", "$gold gte 4")
    assert steps(answer).count(("Hall", "Beg")) == 2
    assert steps(answer)[-1] == ("Vault", None)
    assert vault.json("reach", "Vault", "--where", "not $key")["reachable"] == "no"
    assert "Shed" in vault.json("reach", "Speak", "--where", "$key")["always_after"]
    assert vault.json("reach", "Shed", "--where", 'hasVisited("Speak")')["reachable"] == "yes"


@pytest.mark.parametrize(
    ("arguments", "says"),
    [
        (["Valut"], "Did you mean “Vault”?"),
        (["Vault", "--without", "Shde"], "Did you mean “Shed”?"),
        (["Vault", "--where", "$glod > 1"], "Did you mean “$gold”?"),
        (["Vault", "--where", " > 1"], "single quotation marks"),
        (["Vault", "--where", "$gold = 1"], "cannot be read"),
    ],
)
def test_a_slip_is_bad_input(vault, arguments, says):
    result = vault.run("reach", *arguments)
    assert (result.exit_code, says in result.stderr) == (2, True)


def test_a_label_is_given_as_the_reader_sees_it(site):
    twee = ':: Start\n<<set $who to "Ann">>[[Hall]]'
    twee += "\n:: Hall\n<<link [[$who.toUpperCase()|Room]]>><</link>>\n:: Room\nTea."
    assert steps(site.json("reach", "Room", "--story", site.write("s.twee", twee)))[1] == ("Hall", "ANN")


def test_a_manuscript(site):
    site.write("story/book.md", "# One\n\nRain.\n\n# Two\n\nSun.\n\n# Three\n\nSnow.\n")
    site.configure()
    assert site.json("reach", "Three")["always_after"] == ["One", "Two"]
    assert site.json("reach", "Three", "--without", "Two")["reachable"] == "no"
    assert "has no variables" in site.run("reach", "Two", "--where", "x > 1").stderr


def test_the_example(site):
    site.configure(**EXAMPLE)
    answer = site.json("reach", "One Throw", "--where", "$knowsIron")
    assert {"The Weigh House", "Sounding the Narrows"} <= set(answer["always_after"])
    assert "$hasKey is only ever false" in site.json("reach", "The Counting Room")["reason"]


def test_not_known_names_the_link_that_is_in_doubt(site):
    passages = ":: Start\n[[Hall]]\n:: Hall\nA\n<<if navigator.onLine>>[[Door]]<</if>> [[Lane]]\n:: Door\n[[Vault]]\n"
    site.write("story/story.twee", f"{passages}:: Vault\nGold.\n:: Lane\nRain.\n")
    assert site.json("reach", "Vault")["reason"].startswith(
        "No sure way was found from “Hall” to “Door”. The link is at story/story.twee:5, and needs navigator.onLine."
    )
