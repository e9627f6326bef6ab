"""What the words round one use of a name show of it: that it speaks, is gone to, or only describes a noun."""

from collections.abc import Iterator

from storybible.names.sightings import Sighting
from storybible.text import lexicon

_COPULAS = lexicon.word_set("is was")


def cues(seen: Sighting) -> Iterator[str]:
    """Yield the name of each cue. `kinds.py` weighs them."""
    has_article = seen.before in lexicon.DETERMINERS - {"that", "her"}
    preposition = seen.earlier if seen.before == "the" else seen.before
    is_turned_to = preposition in lexicon.DIRECTION_PREPOSITIONS and seen.earlier in lexicon.TOWARDS_PEOPLE
    acts = _acts(seen)
    found = {
        "speaks": speaks(seen) or (seen.labels and not seen.in_label),
        "acts": acts and not has_article,
        "acts with article": acts and has_article,
        "is": seen.after in lexicon.AUXILIARIES and _may_be_a_subject(seen),
        "addressed": seen.addressed and not seen.opens,
        "hailed": seen.addressed and seen.opens,
        "first word": seen.opens,
        "owns": seen.possessive and not has_article,
        "he or she": bool(seen.pronoun) and (seen.possessive or acts or seen.after in _COPULAS),
        "met": is_turned_to or seen.before in lexicon.DONE_TO_PEOPLE,
        "introduced": seen.introduced or seen.before in lexicon.TITLES,
        "and": "and" in (seen.before, seen.after),
        "with": seen.before in ("with", "by", "for"),
        "in": preposition in lexicon.PLACE_PREPOSITIONS,
        "at": preposition == "at" and not is_turned_to,
        "to": preposition in lexicon.DIRECTION_PREPOSITIONS - {"at"} and not is_turned_to,
        "on": preposition == "on",
        "of": seen.before == "of",
        "town of": seen.before == "of" and seen.earlier in lexicon.KINDS_OF_PLACE,
        "the": seen.before == "the",
        "a": has_article and seen.before != "the",
        "describes": _describes(seen),
        "opens": seen.opens and not seen.after,
        "label": seen.in_label,
    }
    return (name for name, holds in found.items() if holds)


def speaks(seen: Sighting) -> bool:
    """Whether it says something, or does what only people do."""
    if seen.before in lexicon.DETERMINERS:
        verb = seen.after if seen.follows_speech else seen.earlier
        return seen.before == "the" and verb in lexicon.QUOTING_VERBS and not seen.possessive
    is_subject = seen.after in lexicon.SPEECH_VERBS and seen.before not in lexicon.PREPOSITIONS
    return is_subject or (seen.before in lexicon.SPEECH_VERBS and not seen.earlier)


def _acts(seen: Sighting) -> bool:
    is_deed = seen.after in ("had", "has") or (
        lexicon.is_verb(seen.after) and seen.after not in lexicon.AUXILIARIES
    )
    return is_deed and _may_be_a_subject(seen)


def _may_be_a_subject(seen: Sighting) -> bool:
    """A word in -s is as likely to be a plural as a verb, so before one a name must open its clause."""
    if seen.before in lexicon.PREPOSITIONS:
        return False
    return not (seen.after.endswith("s") and seen.before) or seen.before in lexicon.FUNCTION_WORDS


def _describes(seen: Sighting) -> bool:
    """Whether it says what sort of thing the next word is, as in "some Tarnby cheese"."""
    word = seen.after
    if (
        not word
        or word.lower() in lexicon.FUNCTION_WORDS
        or word.endswith(("ly", "ing"))
        or word in ("will", "may")
    ):
        return False
    if lexicon.is_verb(word):
        return word.endswith("s") and word not in lexicon.SPEECH_VERBS and not _may_be_a_subject(seen)
    return word.isupper() or (word.islower() and not seen.opens and seen.before not in lexicon.DONE_TO_PEOPLE)
