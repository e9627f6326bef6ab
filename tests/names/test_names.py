import unicodedata

import pytest
from hypothesis import given
from hypothesis import strategies as st

from storybible.names.finding import find_names
from storybible.names.mentions import MentionFinder


def spellings(text):
    return sorted(sorted({name.name, *name.aliases}) for name in find_names({"A": text}))


def kinds(text):
    return {name.name: name.kind for name in find_names({"A": text})}


@pytest.mark.parametrize(
    ("text", "names"),
    [
        ('"Have you seen Quenby?" she asked.', ["Quenby"]),
        ('"Quenby, come here!"', ["Quenby"]),
        ("Quenby's boat was gone.", ["Quenby"]),
        ("It was Quenby’s turn.", ["Quenby"]),
        ("Quenby laughed. Implacable rain fell. Meltwater ran in the ruts.", ["Quenby"]),
        ("Margaret crossed the yard.", ["Margaret"]),
        ("Poor Quenby had no luck. Then Odo came.", ["Odo", "Quenby"]),
        ('"Stop," said Rose. The sun rose. Rose picked a rose.', ["Rose"]),
        ('"K-Kestrin?" he said.', ["Kestrin"]),
        ("Tell Quenby Odo is here.", ["Odo", "Quenby"]),
        ("She wrote to Ludwig van Aalst and to Jean-Luc O'Neill.", ["Jean-Luc O'Neill", "Ludwig van Aalst"]),
        ("They met J. R. Harkaway at St. Brannock.", ["J. R. Harkaway", "St. Brannock"]),
        ("Élodie smiled at Zoë, and Łukasz left.", ["Zoë", "Élodie", "Łukasz"]),
        ("She gave the map to Наташа and to Νίκος.", ["Νίκος", "Наташа"]),
        ("Вечером пришёл Иван, и его ждала Мария. Потом они ушли.", ["Иван", "Мария"]),
        ("Вечером Иван пришёл домой, и потом Иван уснул.", ["Иван"]),
        ("Elle retrouva Amélie près du pont, avec le frère d'Amélie.", ["Amélie"]),
        ("Le soir, elle retrouva Amélie près du pont. Puis elle partit.", ["Amélie"]),
        (
            "Am Abend öffnete sie die Tür, und der Hund bellte. Dann ging sie. Jürgen sagte nichts.",
            ["Jürgen"],
        ),
        ("李明 opened the door, and محمد followed him.", ["محمد", "李明"]),
        ("李明说：“走吧。”他说：“好。”", ["李明"]),
        ("田中さんは窓を開けた。", ["田中"]),
        ("Badger slept. Badger snored. Badger dreamed of worms.", ["Badger"]),
        ("Dad is asleep. You wave to Dad.", ["Dad"]),
        ('"Hello!" said the Water Vole.', ["Water Vole"]),
        ("We bowed to Mr. King and to Miss Bishop.", ["Miss Bishop", "Mr. King"]),
        ("K-9 barked, and R2-D2 beeped. K-9 ran. R2-D2's lamp lit room B12.", ["K-9", "R2-D2"]),
        ("We sued the Chief Legal Officer, and the Chief Legal Officer paid.", ["Chief Legal Officer"]),
        ('"Halt," says Unit 7. You hide in Room 101, in the U.S.A.', ["Unit 7"]),
        ("#12 nods. #12 sighs. You are in cell #3.", ["#12"]),
        ('"Go," says A.D.A. Lights dim, and Odo shivers.', ["A.D.A.", "Odo"]),
        ("It was Odo-and only Odo-who came.", ["Odo"]),
        ("They rode to Hangman's Rest, and slept in Hangman's Rest.", ["Hangman's Rest"]),
        (
            "It is late, and quenby yawns. They call quenby. Quenby nods. Quenby looks up. Quenby sighs.",
            ["Quenby"],
        ),
        ("ODO: Who goes there?\nODO: Speak up.", ["ODO"]),
    ],
)
def test_names_are_found(text, names):
    assert [name.name for name in find_names({"A": text})] == names


@pytest.mark.parametrize(
    "text",
    [
        "Open The Iron Door\nGo North\nChapter Two: The Long Night",
        "You can Run Away or Fight, or else Open the chest.",
        '"GET OUT! NOW!" she screamed. "I said STOP."',
        '"Hmm. Aaargh! Woah, okay. Ugh."',
        "On Monday in March she read an English book. Oh God, I'm late.",
        '"They laugh at me. Im tired of it. Im sorry. Youre kind, and Ive gone."',
        "Unhurriedly, he left. Nothing's wrong. Don't go.",
        "Silence fell. Rain soaked her coat. Silence returned. Rain stung her face.",
        "It shrieks: O̸d̸r̸a̸x̸ and V̴͓̈e̷͙͌l̶͈̓ are coming.",
        "A. Look at the map.\nB. Hmm, perhaps not.",
        "Turn back Hide\nTurn back Hide",
    ],
)
def test_labels_headings_and_shouting_are_not_names(text):
    assert spellings(text) == []


@pytest.mark.parametrize(
    ("text", "groups"),
    [
        (
            "Dr. Ada Finchley came in. Ada sat down. We all trusted Dr. Finchley, and Finchley knew it.",
            [["Ada", "Ada Finchley", "Dr. Ada Finchley", "Dr. Finchley", "Finchley"]],
        ),
        ("Mr. Quill bowed and Mrs. Quill did not.", [["Mr. Quill"], ["Mrs. Quill"]]),
        ("Mrs. Quill scolded Miss Quill.", [["Miss Quill"], ["Mrs. Quill"]]),
        ("Mr Quill bowed. We liked Mr. Quill.", [["Mr Quill", "Mr. Quill"]]),
        (
            "Edda Quill and Odo Quill came. Edda sat and Odo stood.",
            [["Edda", "Edda Quill"], ["Odo", "Odo Quill"]],
        ),
        ("We saw Elizabeth Quill with Mr. Quill.", [["Elizabeth Quill"], ["Mr. Quill"]]),
        (
            "Edda Quill kissed Mrs. Quill, and then Mr. Quill.",
            [["Edda Quill"], ["Mr. Quill"], ["Mrs. Quill"]],
        ),
        ("We met Mr. Odo Quill and Mrs. Odo Quill.", [["Mr. Odo Quill", "Odo Quill"], ["Mrs. Odo Quill"]]),
        ("We met Corwin Pike. Pike wanted his money.", [["Corwin Pike", "Pike"]]),
        (
            "We met Osric Vane. Osric Vane sighed. Osric slept. We woke Osric Vain.",
            [["Osric", "Osric Vane"], ["Osric Vain"]],
        ),
        ("Kestrin ran. Kestrin hid. Kestrim waited.", [["Kestrim"], ["Kestrin"]]),
        ("Bartholomew ran. " * 5 + '"Wait, Barth!"', [["Barth", "Bartholomew"]]),
        ("Danita ran. " * 5 + "Dan followed.", [["Dan"], ["Danita"]]),
    ],
)
def test_spellings_are_joined_only_when_they_are_one_person(text, groups):
    assert spellings(text) == groups


def test_kinds_are_guessed():
    text = """Odo Hall said that he lived in Tarnby, on Cable Street. He swore by the Salt League, for he had
        signed the Salt League. They drank at the Heron Inn and sailed over Lake Orrin. Kentucky was dull,
        as was TikTok, but not King Orm's Tower."""
    assert kinds(text) == {
        "Odo Hall": "character",
        "Tarnby": "place",
        "Cable Street": "place",
        "Salt League": "thing",
        "Heron Inn": "place",
        "Lake Orrin": "place",
        "Kentucky": "place",
        "TikTok": "thing",
        "King Orm's Tower": "place",
    }


@pytest.mark.parametrize(
    "text",
    [
        '"Run," said Quenby.',
        "Quenby crossed the yard.",
        '"Come here, Quenby."',
        '"Have you seen Quenby?"',
        "It was Quenby's turn.",
        "She waited for her brother Quenby.",
        "She wrote to Dr. Quenby.",
        "They lived in Quenby.",
        "It was by Hester Gray. He had heard of Hester Gray before.",
    ],
)
def test_a_name_is_sure_if_the_text_shows_what_it_is(text):
    assert [name.is_doubtful for name in find_names({"A": text})] == [False]


@pytest.mark.parametrize(
    "text",
    [
        "She posted it on Quenby.",
        "Read the scene: Quenby Finds Gold\nGo on to the scene: Quenby Finds Gold",
        '"Agh, that hurts."',
        "He cut some Quenby cheese.",
        "They sell cheap Quenby lamps, and you want one.",
        "It was a fine bottle of Quenby.",
        'He stubbed his toe. "Quenby!"',
    ],
)
def test_a_capital_letter_alone_leaves_a_name_in_doubt(text):
    assert all(name.is_doubtful for name in find_names({"A": text}))


def test_a_name_lists_every_passage_in_order(site):
    site.write(
        "story/a.twee",
        ':: Start\nWe met Quenby. [[A]]\n:: B\n"QUENBY!" [[D]]\n:: A\nNo. [[B]]\n:: D\nQuenby\'s hat.',
    )
    [name] = site.json("inspect")["names"]
    assert name["passages"] == ["Start", "B", "D"]


def found(known, text):
    return [(m.name, text[m.start : m.end]) for m in MentionFinder(known).find(text)]


def test_the_longest_spelling_wins_and_words_stay_whole():
    known = {"Odo": "Odo", "Mrs. Odo": "Wife", "lantern": "lantern"}
    assert found(known, "Mrs.\nOdo lit Odo’s Lantern by the odometer for Odonata.") == [
        ("Wife", "Mrs.\nOdo"),
        ("Odo", "Odo"),
        ("lantern", "Lantern"),
    ]


def test_a_name_that_is_also_a_word_is_not_found_as_the_word():
    text = "Will you come? I WILL, he will. Don't, said Will. Will left with Don."
    assert [name for name, _ in found({"Will": "Will", "Don": "Don"}, text)] == ["Will", "Will", "Don"]


def test_accents_match_however_they_are_encoded():
    text = unicodedata.normalize("NFD", "We met Zoë there.")
    assert [name.name for name in find_names({"A": text})] == ["Zoë"]
    assert found({"Zoë": "Zoë"}, text) == [("Zoë", text[7:11])]


PIECES = [
    "Mr.",
    "Mrs",
    "Odo",
    "Quill",
    "of",
    "de",
    "the",
    "said",
    "'s",
    "-",
    "\n",
    '"',
    "I",
    "É",
    "李",
    "Go",
    ".",
]


@given(st.lists(st.sampled_from(PIECES) | st.text(max_size=3), max_size=25), st.sampled_from([" ", ""]))
def test_any_text_gives_names_that_share_no_spelling(pieces, gap):
    names = find_names({"A": gap.join(pieces)})
    every = [spelling for name in names for spelling in (name.name, *name.aliases)]
    assert len(every) == len(set(every))
    assert all(found({s: s for s in (name.name, *name.aliases)}, gap.join(pieces)) for name in names)


@given(st.lists(st.sampled_from([*PIECES, "’", "_", "2", "odo", " ", " "]), max_size=25).map("".join))
def test_a_letter_from_another_script_changes_no_mention(text):
    known = {
        spelling: spelling for spelling in ("Odo", "Mr. Odo", "Odo's Quill", "'s", "de Quill", "said", "É")
    }
    assert found(known, text) == found(known, f"{text}\n\nก")


def test_a_real_story_has_its_cast_and_little_else(site, corpus):
    names = {
        name["name"]: name for name in site.json("inspect", "--story", corpus / "nanowrimo/story")["names"]
    }
    assert len(names["Nivek"]["passages"]) == 19
    assert (names["Javlyn"]["kind"], names["Dekley"]["kind"]) == ("character", "place")
    assert len(names) < 35
