"""Patterns that extract claims such as age, eye colour and kinship from a statement. §0, §1... stand for names."""

import re
from collections.abc import Callable, Iterable, Iterator
from functools import cache
from typing import NamedTuple

from storybible.continuity import claims, english
from storybible.continuity.claims import AttributeClaim, one
from storybible.continuity.english import any_of, stem_set
from storybible.continuity.heuristics.frames import frame_claims
from storybible.continuity.statements import Statement
from storybible.memo import memoize
from storybible.text.lexicon import RELATIONS, word_set
from storybible.text.normalisation import NUMBER_WORDS
from storybible.text.words import words

_Maker = Callable[[str, re.Match[str], Statement], Iterable[AttributeClaim]]
"""Makes a match's claims, given the name that its `who` group stands for."""


class _ClaimRule(NamedTuple):
    """A statement is tried against the patterns only if it has one of the `cues`."""

    cues: Iterable[str]
    make: _Maker
    patterns: tuple[str, ...]


_NUMBER = "0"
"""The cue that any number gives."""
_NAME = re.compile(r"§(\d+)")
_WHO = r"§(?P<who>\d+)"
_OTHER = r"§(?P<other>\d+)"
_IS = r"(?:is|was|are|were|ha[sd] always been)"
_HAS = r"(?:has|had|have)(?: always had)?"
_ENDS = r"""(?=$|[,.;:!"”—]| (?:and|but|like|as|with|that|who|by)\b)"""
_SHADE = any_of(english.COLOURS)
_COLOUR = rf"(?P<value>{_SHADE}(?:(?:[- ]| and ){_SHADE})?)"
_NOT_ADJECTIVE = "not|no|never|and|of|in|on|with|to|for|from|her|his|their|the|ha[sd]|have|is|was"
_ADJECTIVES = rf"(?:(?!(?:{_NOT_ADJECTIVE})\b)[a-z]+,?[ -]){{0,2}}?"
_PART = r"(?P<part>eyes|hair|beard|fur|scales)\b"
_PARTS = {"eye": "eyes", "eyed": "eyes", "haired": "hair", "bearded": "beard"}
_RELATION = rf"(?:{any_of(english.PLAIN_KIN)} )?(?P<value>{any_of(RELATIONS)})\b(?!'|-)"
_SUBJECT = rf"(?<!of )(?<!with )(?<!to )(?<!and )(?<!at )(?<!in )(?<!beside )(?<!behind ){_WHO}"
_APPOSED = rf"(?: {_IS}|, who {_IS}|,)"
_TIME_CLAUSE = re.compile(r"\b(?:when|since|until|till|before|after|while|time) $")
_PERSON = "(?:man|woman|boy|girl|child|person|fellow|lady|gentleman)"
_TRAIT = rf"(?:(?:very|rather|quite) )?(?P<value>{any_of(english.TRAITS)})"

# Compiled on first use: most stories need few of them, and every build would pay for all.
_compiled = cache(re.compile)


@memoize
def may_claim(text: str) -> bool:
    """A cheap prefilter for the cue words of any rule. Most sentences have none."""
    return not _CUES.isdisjoint(_cues_in(text))


def claims_in(statement: Statement) -> Iterator[AttributeClaim]:
    cues = _cues_in(_NAME.sub(" ", statement.masked))
    rules = [rule for rule in _RULES if not cues.isdisjoint(rule.cues)]
    found = [
        claim
        for rule in rules
        for pattern in rule.patterns
        for match in _compiled(pattern).finditer(statement.masked)
        for claim in rule.make(statement.names[int(match["who"])], match, statement)
    ]
    found += frame_claims(statement)
    if found and not statement.is_hedged:
        yield from found


def _cues_in(text: str) -> set[str]:
    return {_NUMBER if word.isdigit() else word for word in words(text)}


def _simple(
    topic: str, values: Callable[[re.Match[str]], frozenset[str]], changed_by: str = "", *, ages: bool = False
) -> _Maker:
    """Return a claim maker that needs only templates, in which {who}, {what} and {whose} are filled in."""

    def make(who: str, match: re.Match[str], statement: Statement) -> Iterator[AttributeClaim]:
        what = match.groupdict().get("what") or ""
        named = topic.format(who=who, what=what, whose=f"{who}'s {what}" if what else who)
        yield AttributeClaim(
            (who,), named, values(match), named, statement, stem_set(changed_by.format(what=what)), ages=ages
        )

    return make


def _as_written(match: re.Match[str]) -> frozenset[str]:
    return one(match["value"])


def _colour(who: str, match: re.Match[str], statement: Statement) -> Iterator[AttributeClaim]:
    shades = [shade for shade in re.split("[- ]", match["value"]) if shade != "and"]
    return claims.of_colour(who, _PARTS.get(match["part"], match["part"]), shades, statement)


def _age(who: str, match: re.Match[str], statement: Statement) -> Iterable[AttributeClaim]:
    """An age that a speaker recalls, or that dates something else, is of another time."""
    is_recalled = statement.spoken and re.search(r"\b(?:was|were)\b", match[0])
    if is_recalled or _TIME_CLAUSE.search(match.string, 0, match.start()):
        return ()
    return claims.of_age(who, int(match["value"]), statement)


def _birthplace(who: str, match: re.Match[str], statement: Statement) -> Iterator[AttributeClaim]:
    places = [statement.names[int(n)] for n in _NAME.findall(match.string, match.start("other") - 1)]
    yield claims.of_birthplace(who, places, statement)


def _count(who: str, match: re.Match[str], statement: Statement) -> Iterator[AttributeClaim]:
    what = match["what"].removesuffix("s").replace("children", "child")
    if what not in english.COUNTABLES:
        return
    has = match["value"] != "no"
    for kind in (what,) if has else english.KINDS_OF.get(what, (what,)):
        yield claims.of_having(who, kind, has, statement)
    if match["value"].isdigit():
        topic = f"how many {'children' if what == 'child' else what + 's'} {who} has"
        yield AttributeClaim(
            (who,), topic, one(match["value"]), topic, statement, stem_set(f"born {what} {match['what']}")
        )


def _skill(who: str, match: re.Match[str], statement: Statement) -> Iterable[AttributeClaim]:
    make = _simple("whether {who} can {what}", lambda found: one(not found["no"]), "{what} lesson taught")
    return () if statement.is_happening else make(who, match, statement)


def _trait(who: str, match: re.Match[str], statement: Statement) -> Iterator[AttributeClaim]:
    attribute, value = english.TRAITS[match["value"]]
    # "A poor man" may be only unlucky.
    if match["value"] != "poor" or not re.search(_PERSON, match[0]):
        changed_by = stem_set("fortune money inherited weight")
        yield AttributeClaim(
            (who,), attribute, one(value), f"{who}'s {attribute}", statement, changed_by, ages=True
        )


def _with_plurals(nouns: Iterable[str]) -> frozenset[str]:
    return frozenset(noun + ending for noun in nouns for ending in ("", "s", "ren"))


_RULES = (
    _ClaimRule(
        {*_PARTS, *_PARTS.values(), "fur", "scales"},
        _colour,
        (
            rf"{_WHO}'s? {_ADJECTIVES}{_COLOUR},? {_ADJECTIVES}{_PART}",
            rf"{_WHO}'s? (?:[a-z]+ )?{_PART}(?: colou?r)?(?: {_IS}|,) (?:a |as )?{_ADJECTIVES}{_COLOUR}{_ENDS}",
            rf"{_SUBJECT} {_HAS} (?:[a-z ,-]{{1,30}} and )?{_ADJECTIVES}{_COLOUR},? {_ADJECTIVES}{_PART}",
            rf"{_SUBJECT} {_HAS} {_ADJECTIVES}{_COLOUR},? {_ADJECTIVES}{_PART}",
            rf"{_SUBJECT} {_IS} an? [a-z ,-]{{1,30}} with {_ADJECTIVES}{_COLOUR} {_PART}",
            rf"{_SUBJECT}{_APPOSED} (?:an? )?{_COLOUR}-(?P<part>eyed|haired|bearded)",
            rf"\b{_COLOUR}-(?P<part>eyed|haired|bearded) {_WHO}(?!')",
            rf"{_WHO}'s? (?P<part>eye) colou?r {_IS} {_COLOUR}",
        ),
    ),
    _ClaimRule(
        {_NUMBER},
        _age,
        (
            rf"{_SUBJECT}{_APPOSED} (?:only |just |aged |an? )?(?P<value>\d{{1,4}})[ -]years?[ -](?:old|of age)\b",
            rf"{_SUBJECT}(?: is| was|, who is|, who was|, aged) (?:only |just )?(?P<value>[1-9]\d){_ENDS}(?![,.:]\d)",
            rf"\b(?P<value>\d{{1,4}})-year-old {_WHO}(?!')",
        ),
    ),
    _ClaimRule(
        {"born"},
        lambda who, match, statement: [claims.of_birth_year(who, (int(match["value"]),), statement)],
        (rf"{_SUBJECT} (?:was|had been|is) born (?:[^\s.;]+ ){{0,5}}?(?:in|of) (?P<value>\d{{3,4}})\b",),
    ),
    _ClaimRule(
        {"born"},
        _birthplace,
        (rf"{_SUBJECT} (?:was|had been|is) born (?:and raised )?(?:in|at|on) (?:the )?{_OTHER}(?!')",),
    ),
    _ClaimRule(
        RELATIONS,
        lambda who, match, said: claims.of_kinship(
            who, match["value"], said.names[int(match["other"])], said
        ),
        (
            rf"{_SUBJECT} {_IS} {_OTHER}'s? {_RELATION}",
            rf"{_SUBJECT}, {_OTHER}'s? {_RELATION}(?=[,.] (?!and)|\.)",
            rf"{_SUBJECT}{_APPOSED} the {_RELATION} of {_OTHER}(?!')",
            rf"{_OTHER}'s? {_RELATION}(?: {_IS}(?: named| called)?)? {_WHO}(?!')",
            rf"{_OTHER}'s? {_RELATION}, {_WHO}(?=, (?!and)|\.)",
        ),
    ),
    _ClaimRule(
        _with_plurals(RELATIONS),
        lambda who, match, statement: [claims.of_having(who, match["what"], True, statement)],
        (
            rf"{_WHO}'s? (?:[a-z]+er )?(?P<what>brother|sister|son|daughter)s?\b(?!-| (?:was|is) born{_ENDS})",
            rf"{_SUBJECT} {_HAS} (?:\d+|an?) (?:[a-z]+ )?(?P<what>brother|sister|son|daughter)s?\b(?!-)",
        ),
    ),
    _ClaimRule(
        {"child"},
        lambda who, _, statement: (
            claims.of_having(who, kin, False, statement) for kin in ("brother", "sister")
        ),
        (rf"{_SUBJECT} {_IS} an only child",),
    ),
    _ClaimRule(
        _with_plurals(english.COUNTABLES),
        _count,
        (
            rf"{_SUBJECT} {_HAS} (?:only |just )?(?P<value>\d+|no|an?) (?P<what>[a-z]+){_ENDS}",
            rf"{_SUBJECT} {_HAS} (?P<value>no) [a-z]+ or (?P<what>[a-z]+){_ENDS}",
            rf"{_SUBJECT} {_HAS} (?P<value>no) (?P<what>[a-z]+) or ",
            rf"there {_IS} (?:only |just )?(?P<value>\d+|no) (?P<what>[a-z]+) (?:in|on|at) {_WHO}(?!')",
        ),
    ),
    _ClaimRule(
        {"handed"},
        _simple("which hand {who} uses", _as_written),
        (rf"{_SUBJECT}{_APPOSED} (?P<value>left|right)[- ]handed",),
    ),
    _ClaimRule(
        word_set("made built forged carved"),
        _simple("what {whose} is made of", lambda match: english.MATERIALS[match["value"]], "rebuilt {what}"),
        (
            rf"{_SUBJECT}(?:'s? (?P<what>[a-z]+))? {_IS} (?:made|built|forged|carved) (?:of|from|out of) "
            rf"(?:[a-z]+ )??(?P<value>{any_of(english.MATERIALS)})\b(?! and [a-z]+[,.])",
        ),
    ),
    _ClaimRule(
        english.SKILLS,
        _skill,
        (
            rf"{_SUBJECT} (?:can|could)(?P<no> not| never)? (?P<what>{any_of(english.SKILLS)})"
            rf"(?: (?:a word|a stroke|at all|well|very well))?{_ENDS}",
        ),
    ),
    _ClaimRule(
        english.TRAITS,
        _trait,
        (
            rf"{_SUBJECT} {_IS} {_TRAIT}(?=$|[,.;]| and )",
            rf"{_SUBJECT}{_APPOSED} (?:an?|the) {_ADJECTIVES}{_TRAIT}(?:,| and)? {_ADJECTIVES}{_PERSON}\b(?!')",
        ),
    ),
    _ClaimRule(
        word_set("eldest oldest youngest"),
        _simple("{who}'s place in the family", lambda match: one(match["value"] == "youngest"), "born birth"),
        (
            rf"{_SUBJECT}{_APPOSED} the (?P<value>eldest|oldest|youngest) "
            r"(?:of (?:the |\w+'s )?\d+ )?(?:sons?|daughters?|child|children|brothers?|sisters?|siblings?)\b",
        ),
    ),
    _ClaimRule(
        word_set("husband wife widow widower married unmarried bachelor spinster"),
        _simple(
            "whether {who} has married",
            lambda match: one("no" in match.groupdict()),
            "married wedding",
            ages=True,
        ),
        (
            rf"{_SUBJECT} (?P<no>(?:ha[sd] )?never (?:been )?married|{_IS} (?:unmarried|a bachelor|a spinster)){_ENDS}",
            rf"{_WHO}'s? (?:late )?(?:husband|wife)\b(?!-)",
            rf"{_SUBJECT}{_APPOSED} (?:married(?! off)|a widow(?:er)?)\b",
        ),
    ),
    _ClaimRule(
        word_set("lost missing blind"),
        _simple("which {what} {who} has lost", _as_written, "other both"),
        (
            rf"{_SUBJECT} (?:had |has )?(?:lost|{_IS} missing|{_IS} blind in) (?:his|her|their|the|§0's) "
            r"(?P<value>left|right) (?P<what>arm|hand|leg|foot|eye|ear)\b",
        ),
    ),
)
_CUES = frozenset({"t"}).union(
    *(rule.cues for rule in _RULES), NUMBER_WORDS, english.COLOURS, english.COMPASS, english.NEGATIONS
)
