"""Weighing what the text shows of a name: whether it speaks, acts or is spoken to, or only has a capital."""

from storybible.names.forms import Form
from storybible.names.joining import NameGroup
from storybible.names.model import Kind
from storybible.names.sightings import Sighting, bare
from storybible.text import lexicon

# No slight sign is enough alone: a brand can own something, and "Hurrah" can open a speech.
SLIGHT, ENOUGH = 1, 2
REPEATED = 2
# The least share of its uses in which a person's name has no "the" before it and no noun after.
LEAST_ALONE = 0.4

_SELDOM_BEFORE_A_PERSON = lexicon.ARTICLES | {"in", "into", "on", "via"}


def is_doubtful(group: NameGroup) -> bool:
    """Tell whether the text leaves it open that this is not a name, or not a name of its kind."""
    seen = [sighting for form in group.forms for sighting in form.seen]
    if all(form.is_interface for form in group.forms):
        return True
    if group.kind is Kind.CHARACTER:
        return _signs_of_a_person(group.forms, seen) < ENOUGH
    is_a_plain_noun = group.kind is Kind.THING and lexicon.is_english(bare(group.name))
    if is_a_plain_noun or all(map(_only_describes, seen)):
        return True
    if len(seen) >= REPEATED or any(form.has_telling_word for form in group.forms):
        return False
    return group.kind is Kind.THING or not (_is_in_the_atlas(group) or _is_somewhere(seen[0]))


def _signs_of_a_person(forms: list[Form], seen: list[Sighting]) -> int:
    if any(form.speaks or (form.titles and form.core) for form in forms):
        return ENOUGH
    if any(sighting.introduced for sighting in seen):
        return ENOUGH
    if not forms[0].core:
        return SLIGHT * len(seen)
    alone = [s for s in seen if s.before not in lexicon.DETERMINERS and not _only_describes(s)]
    if len(alone) < LEAST_ALONE * len(seen):
        return 0
    words = [bare(word) for word in forms[0].words if not word.islower()]
    is_given = words[0] in lexicon.GIVEN_NAMES or words[0] in lexicon.WOMENS_NAMES
    is_unusual = [not (lexicon.looks_english(word) or word in lexicon.ATLAS) for word in words]
    signs = (
        any(map(_acts, alone)),
        any(sighting.addressed for sighting in alone),
        any(sighting.possessive for sighting in alone),
        any(sighting.pronoun and (sighting.possessive or _acts(sighting)) for sighting in alone),
        any(map(_is_met, alone)),
        sum(sighting.labels and not sighting.in_label for sighting in alone) >= REPEATED,
    )
    if is_given or all(is_unusual):
        return SLIGHT * (1 + (len(words) > 1) + _keeps_standing_alone(seen, alone) + sum(signs))
    if any(is_unusual):
        return SLIGHT * sum(signs) + ENOUGH * (is_unusual[0] and _keeps_standing_alone(seen, alone))
    # Everyday words with capitals are most often a heading, a menu or a product.
    return (
        ENOUGH
        if sum(map(_acts, alone)) > REPEATED
        else SLIGHT * (sum(signs) + (_keeps_standing_alone(seen, alone) if len(words) == 1 else -1))
    )


def _keeps_standing_alone(seen: list[Sighting], alone: list[Sighting]) -> bool:
    """A person's name goes on standing by itself in sentences, where a product's soon follows "on" or "the"."""
    # Branches often repeat a sentence word for word, which shows nothing more.
    in_sentences = {s for s in alone if not s.in_label and (s.after or not s.opens)}
    against = sum(sighting.before in _SELDOM_BEFORE_A_PERSON for sighting in seen)
    return len(in_sentences) >= REPEATED * (1 + against)


def _acts(seen: Sighting) -> bool:
    is_deed = seen.after == "had" or (lexicon.is_verb(seen.after) and seen.after not in lexicon.AUXILIARIES)
    return is_deed and _may_be_a_subject(seen)


def _may_be_a_subject(seen: Sighting) -> bool:
    """A word in -s is as likely to be a plural as a verb, so before one a name must open its clause."""
    if seen.before in lexicon.PREPOSITIONS:
        return False
    return not (seen.after.endswith("s") and seen.before) or seen.before in lexicon.FUNCTION_WORDS


def _is_met(seen: Sighting) -> bool:
    is_turned_to = seen.before in lexicon.DIRECTION_PREPOSITIONS and seen.earlier in lexicon.TOWARDS_PEOPLE
    return is_turned_to or seen.before in lexicon.DONE_TO_PEOPLE


def _is_in_the_atlas(group: NameGroup) -> bool:
    return bare(group.forms[0].words[-1]) in lexicon.ATLAS


def _is_somewhere(seen: Sighting) -> bool:
    is_called_a_place = seen.before == "of" and seen.earlier in lexicon.KINDS_OF_PLACE
    is_gone_to = seen.before in ("at", "to", "from") and seen.earlier not in lexicon.TOWARDS_PEOPLE
    return is_called_a_place or is_gone_to or seen.before in lexicon.PLACE_PREPOSITIONS


def _only_describes(seen: Sighting) -> bool:
    """Tell whether it says what sort of thing the next word is, as in "some Tarnby cheese"."""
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
