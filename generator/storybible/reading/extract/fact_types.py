"""What type of fact an English statement is. A small model files "Tobin waved" as lasting, so the verb decides."""

from collections.abc import Sequence

from storybible.cache.model import FactType
from storybible.continuity.english import MOODS, NUMBER_WORDS
from storybible.text import lexicon
from storybible.text.grammar import PREPOSITIONS, Word, is_past
from storybible.text.lexicon import RELATIONS, word_set

_BE, _HAVE = word_set("am is are was were"), word_set("has have had")
_PARTICIPLES = word_set("""
    been begun born bitten blown broken chosen come done drawn driven eaten fallen forgotten frozen given gone
    grown hidden known ridden risen run said seen shaken spoken stolen sworn taken thrown told torn worn written""")
_LASTING_PARTICIPLES = word_set("born named called known married engaged built made bound related blessed")
_STATES = word_set("""
    own owns owned owe owes owed live lives lived wear wears wore love loves loved hate hates hated belong belongs
    belonged rule rules ruled serve serves served work works worked know knows knew prefer prefers preferred""")
_SITUATIONS = word_set(
    "stood stands lay lies ran runs held holds led leads smelled smells stretched overlooked"
)
_HABITS = word_set("always never every often usually")
_LONG_AGO = _HABITS | word_set("ago years year born once since childhood formerly centuries winters belonged")
_RULES = _HABITS | word_set("can cannot can't may must only will")
_TIES = (
    frozenset(RELATIONS)
    | word_set("""
    friend friends enemy rival lover apprentice master mistress servant maid teacher pupil mentor partner neighbour
    neighbor married engaged owed owes loved loves hated hates served serves worked works child heir companion""")
)
_WHEREABOUTS = word_set("here there upstairs downstairs outside inside ready awake")
_GESTURES = (
    lexicon.SPEECH_VERBS - word_set("agreed agrees knew knows told tells explained explains")
) | word_set("""
    looked looks looking glanced glances stared stares gazed turned turns paused pauses waved waves blinked sat sits
    sitting stood standing leaned leans swallowed breathed yawned whistling winced hesitated listened watched
    noticed stepped stretched thought smiling nodding flickered""")


def type_of(
    statement: Sequence[Word], *, is_lasting: bool, is_person: bool | None, names_other: bool
) -> FactType:
    """Type a statement that the model has filed as lasting or not. `is_person` is None if it has no subject."""
    said = {word.text for word in statement}
    verb, following = _verb(statement)
    is_done = is_past(following) or following in _PARTICIPLES
    if verb in _HAVE and is_done:
        return (
            FactType.HISTORY if said & _LONG_AGO or (following == "been" and is_lasting) else FactType.EVENT
        )
    if verb in _BE:
        passes = following.endswith(("ing", "gone")) or not said.isdisjoint(MOODS)
        if is_person and statement[1].text != "'s" and following not in _LASTING_PARTICIPLES:
            passes = passes or is_done or following in PREPOSITIONS - {"from", "of", "about"}
        is_lasting = following in lexicon.ARTICLES or (is_lasting and not passes)
    elif verb in _STATES:
        is_lasting = bool(following)
    elif verb in _HAVE:
        is_lasting = is_lasting and following not in {"to", *lexicon.PRONOUNS}
    elif (
        is_past(verb)
        or verb in lexicon.SPEECH_VERBS | {"did", "would"}
        or following in ("see", "hear", "feel")
    ):
        is_lasting = is_lasting and bool(said & _HABITS or (verb in _SITUATIONS and not is_person))
    elif is_person and verb.endswith("s") and not said & _HABITS:
        is_lasting = False
    elif is_lasting and said & _RULES and (not is_person or statement[0].text in ("a", "an", "every")):
        return FactType.WORLD_RULE
    if not is_lasting:
        return FactType.EVENT
    if is_person:
        return FactType.RELATIONSHIP if names_other and said & _TIES else FactType.IDENTITY
    return FactType.SETTING


def is_vague(statement: Sequence[Word]) -> bool:
    """Spot "Odo sold it", which says nothing away from its passage."""
    return _verb(statement)[1] in ("it", "them", "him", "herself", "himself")


def is_slight(statement: Sequence[Word], fact_type: FactType, *, is_person: bool) -> bool:
    """Spot a fragment, a gesture, and "Odo was upstairs"."""
    verb, following = _verb(statement)
    if not verb:
        return not any(word.name for word in statement[:2]) and statement[0].text not in ("i", "you", "the")
    if fact_type is not FactType.EVENT or not is_person or any(word.text == "and" for word in statement):
        return False
    return following in _GESTURES | _WHEREABOUTS if verb in _BE else verb in _GESTURES


def _verb(statement: Sequence[Word]) -> tuple[str, str]:
    """Return the main verb, and the next word that is no adverb. A word in -s is a verb only for want of one."""
    texts = [word.text for word in statement]
    verbs = [
        i
        for i, word in enumerate(statement)
        if i and texts[i - 1] != "to" and (word.is_verb or word.text in ("may", "will"))
    ]
    verbs = [i for i in verbs if not (texts[i - 1] in NUMBER_WORDS | {"half"} and texts[i].endswith("s"))]
    sure = (i for i in verbs if texts[i] in lexicon.AUXILIARIES | _STATES or not texts[i].endswith("s"))
    index = next(sure, verbs[0] if verbs else None)
    if index is None:
        return "", ""
    skipped = _HABITS | word_set("not already also just still once now")
    return texts[index], next(
        (t for t in texts[index + 1 :] if t not in skipped and not t.endswith("ly")), ""
    )
