import pytest

from storybible.names.mentions import MentionFinder
from storybible.text.grammar import split_words
from storybible.text.pronouns import People, guess_genders
from storybible.text.sentences import sentences

FINDER = MentionFinder({name: name for name in ("Odo", "Edda", "Rolf")})
GENDERS = {"Odo": "he", "Rolf": "he", "Edda": "she"}


def test_a_gender_comes_from_what_follows_a_subject():
    prose = "Odo yawned. He slept. Edda met Rolf. Her hair was wet. Edda said that she was cold."
    assert guess_genders([(prose, FINDER.find(prose))]) == {"Odo": "he", "Edda": "she"}


@pytest.mark.parametrize(
    ("prose", "meant"),
    [
        ("Odo met Edda. She smiled.", "edda"),
        ("Odo waved to Rolf. He smiled.", "odo"),
        ("Odo waited. The guard came. He smiled.", "guard"),
        ("Odo waited. She smiled.", None),
        ("Odo waited. It rained.", None),
    ],
)
def test_a_pronoun_means_the_last_subject_who_fits(prose, meant):
    said = [split_words(prose, FINDER.find(prose), span) for span in sentences(prose)]
    found = People(GENDERS.keys(), GENDERS).meant(said, len(said) - 1, 0)
    assert (found and found[1].text) == meant
