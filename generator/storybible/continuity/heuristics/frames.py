"""Claims for sentences that repeat each other but for a negation, a number, a colour or a compass point.

The claim's attribute is the sentence's stems, with a gap for the part that may differ.
"""

import re
from collections.abc import Iterator

from storybible.continuity import english
from storybible.continuity.claims import AttributeClaim, one
from storybible.continuity.statements import Statement
from storybible.text.stems import stem

_CLAUSE_END = re.compile(r"""[;:.!"”—]|,(?!\d)| (?:and|but) (?=§|s?he |it |they )""")
_COLOURS_BY_STEM = {stem(shade): colours for shade, colours in english.COLOURS.items()}
_AGED = re.compile(r"\d[ -]years?[ -](?:old|of age)\b")
_DATED = re.compile(r"\b(?:founded|built|died|sank|crowned) in \d{3,4}$")
_SITED = re.compile(r"^(?:the )?§0 (?:is|was|lies|lay|stands|stood) (?:to the )?\w+ of (?:the )?§1$")
_PAINTED = re.compile(
    rf"^(?:the )?\S+(?: \w+)? (?:is|was|are|were) (?:painted )?{english.any_of(english.COLOURS)}$"
)
_STATIVE = re.compile(r"^(?:the )?§0 (?:(?:is|was) (?:not )?(?:an? |§1's )|(?:has|had) (?:never|always) )")
_VAGUE = re.compile(r"\b(?:this|that|it|them|him|her|so|such|about|than|before|left|little|bit)\b")


def denied_stems(statement: Statement) -> frozenset[str]:
    """For a denial ("Odo never swam"), return the stem that a sentence must have to contradict it."""
    stems = [root for root in english.stems(statement.masked) if root[0] != "§"]
    is_denial = english.NEGATION.search(statement.masked) and any(frame_claims(statement))
    return frozenset(stems[:1] if is_denial else ())


def frame_claims(statement: Statement) -> Iterator[AttributeClaim]:
    if statement.is_happening:
        return
    whole = statement.masked.strip('"“”.! ')
    clause = whole if statement.fact else _CLAUSE_END.split(whole, maxsplit=1)[0]
    is_plain = statement.fact or _STATIVE.match(clause)
    if not (is_plain or (clause[-1:].isdigit() and (_DATED.search(clause) or _SITED.match(clause)))):
        return
    if (not statement.fact and _VAGUE.search(clause)) or not english.MOODS.isdisjoint(clause.split()):
        return
    frame = [statement.names[int(s[1:])] if s[0] == "§" else s for s in english.stems(clause)]
    about = (statement.subject,) if statement.subject else ()
    is_denied = len(english.NEGATION.findall(clause)) % 2 == 1
    changed_by = frozenset(frame) - set(statement.names)
    topic = statement.subject or "how its world works"
    if is_plain and len(frame) > 1 and changed_by:
        yield AttributeClaim(about, " ".join(frame), one(is_denied), topic, statement, changed_by)
    for index, word in enumerate(frame if not is_denied else ()):
        values = _COLOURS_BY_STEM[word] if word in _COLOURS_BY_STEM and _PAINTED.match(clause) else None
        if word.isdigit() and (statement.fact or _DATED.search(clause)) and not _AGED.search(clause):
            values = one(word)
        elif word in english.COMPASS and _SITED.match(clause):
            values = frozenset(english.COMPASS[word].split())
        if values:
            with_a_gap = " ".join([*frame[:index], "_", *frame[index + 1 :]])
            yield AttributeClaim(about, with_a_gap, values, topic, statement, changed_by)
