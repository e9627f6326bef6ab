"""Patterns for sentences in which someone dies, comes back, or speaks."""

import re
from collections.abc import Iterator

from storybible.continuity.english import any_of
from storybible.continuity.statements import Statement
from storybible.memo import memoize
from storybible.text.lexicon import PREPOSITIONS, QUOTING_VERBS, SPEECH_VERBS, UNSEEN_VERBS, word_set
from storybible.text.words import words

_CUES = word_set("dies died dead killed kill kills drowns drowned murdered slain executed")
_WHO = r"§(?P<who>\d+)"
_OPENS = r"""(?:^|[,;:"”—] ?|\b(?:and|but|then|when|as) )"""
# What follows must rule out "dead tired", "dies laughing", "dies of shame" and "drowns it out".
_CIRCUMSTANCES = PREPOSITIONS - word_set("of to for with about against over inside off") | word_set(
    "during along while when as that there here and instantly alone now"
)
_LITERAL_ENDING = rf"(?=$|[.,;!—]| {any_of(_CIRCUMSTANCES)}\b)"
_DYING = (
    rf"{_OPENS}{_WHO} (?:(?:ha[sd] )?(?:died|drowned)|dies|drowns|(?:is|was|lies|lay|falls|fell|drops|dropped) dead"
    r"|(?:is|was|ha[sd] been) (?:killed|murdered|slain|executed|drowned))",
    rf"^(?:you|i|he|she|they|§\d+) kill(?:s|ed)? {_WHO}",
)
_DEATHS = tuple(re.compile(start + _LITERAL_ENDING) for start in _DYING)
_LIKELY_DEATHS = tuple(re.compile(rf"{start}\b(?!')") for start in _DYING)
# A sentence that looks ahead tells of a death that has not happened yet.
_FUTURE = re.compile(r"\b(?:years?|will|until|unless|eventually|someday|dream|vision)\b")
_RETURN = re.compile(
    r"\b(?:alive|lives|surviv\w+|reviv\w+|resurrect\w*|back to life|from the dead|not dead|ghost\w*"
    r"|spirit|undead)\b"
)
# `UNSEEN_VERBS`, such as "knew", are excluded: they do not show that someone is present.
_SPEAKING = (
    re.compile(rf"{_OPENS}{_WHO} {any_of(SPEECH_VERBS - UNSEEN_VERBS)}\b"),
    re.compile(rf"""["”'—–] ?{any_of(QUOTING_VERBS | {"asks", "asked"})} {_WHO}(?!')"""),
    re.compile(rf"^{_WHO}: "),
)
_REMEMBERED = re.compile(
    r"\b(?:remember\w*|recall\w*|memor\w+|once|always|used to|ago|before|last|letter|note|diary|recording"
    r"|video|message)\b"
)


@memoize
def may_tell_of_a_death(text: str) -> bool:
    return not _CUES.isdisjoint(words(text))


def deaths_in(statement: Statement) -> Iterator[str]:
    return _who_dies(_DEATHS, statement.narration, statement)


def likely_deaths_in(statement: Statement) -> Iterator[str]:
    """A looser `deaths_in`, which also accepts dialogue and any ending, such as “died of fright”."""
    return _who_dies(_LIKELY_DEATHS, statement.masked, statement)


def may_be_back(statement: Statement) -> bool:
    """Whether someone whom it names may be alive after all, or a ghost."""
    return bool(_RETURN.search(statement.masked))


def speakers_in(statement: Statement) -> Iterator[str]:
    narration = statement.narration
    if not _REMEMBERED.search(narration):
        yield from _who(_SPEAKING, narration, statement)


def _who_dies(patterns: tuple[re.Pattern[str], ...], text: str, statement: Statement) -> Iterator[str]:
    if not (statement.is_hedged or _FUTURE.search(text)):
        yield from _who(patterns, text, statement)


def _who(patterns: tuple[re.Pattern[str], ...], text: str, statement: Statement) -> Iterator[str]:
    return (statement.names[int(match["who"])] for pattern in patterns for match in pattern.finditer(text))
