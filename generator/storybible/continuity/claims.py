"""Reading plain claims out of a statement: whose what is what."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import cache

from storybible.continuity import english
from storybible.continuity.english import TIME_WORDS, stem_set
from storybible.continuity.statements import Statement
from storybible.text.lexicon import RELATIONS
from storybible.text.stems import stem
from storybible.text.words import words

# A birthday between two scenes needs no explaining.
AGE_SLACK = 1


@dataclass(frozen=True)
class Claim:
    """Two claims clash if they share `about` and `attribute`, and none of their `values`.

    Attributes:
        topic: Completes "The story disagrees about ...".
        changed_by: If it can change in the course of a story, the stems that a sentence saying so would hold.
        is_steady: It changes so rarely that a passing "now" or "again" explains nothing.
    """

    about: tuple[str, ...]
    attribute: str
    values: frozenset[str]
    topic: str
    statement: Statement
    changed_by: frozenset[str] = frozenset()
    is_steady: bool = False


def _any_of(options: Iterable[str]) -> str:
    return f"(?:{'|'.join(sorted(options, key=lambda option: (-len(option), option)))})"


_WHO = r"§(?P<who>\d+)"
_OTHER = r"§(?P<other>\d+)"
_IS = r"(?:is|was|are|were|ha[sd] always been)"
_HAS = r"(?:has|had|have)(?: always had)?"
_ENDS = r"""(?=$|[,.;:!"”—]| (?:and|but|like|as|with|that|who|by)\b)"""
_SHADE = _any_of(english.COLOURS)
_COLOUR = rf"(?P<value>{_SHADE}(?:(?:[- ]| and ){_SHADE})?)"
_NOT_ADJECTIVE = "not|no|never|and|of|in|on|with|to|for|from|her|his|their|the|ha[sd]|have|is|was"
_ADJECTIVES = rf"(?:(?!(?:{_NOT_ADJECTIVE})\b)[a-z]+,?[ -]){{0,2}}?"
_PART = r"(?P<part>eyes|hair|beard|fur|scales)\b"
_RELATION = rf"(?:(?:older|elder|younger|little|big|only|twin|own) )?(?P<value>{_any_of(RELATIONS)})\b(?!'|-)"
_SUBJECT = rf"(?<!of )(?<!with )(?<!to )(?<!and )(?<!at )(?<!in )(?<!beside )(?<!behind ){_WHO}"
_APPOSED = rf"(?: {_IS}|, who {_IS}|,)"


# Compiled on first use: most stories need few of them, and every build would pay for all.
_compiled = cache(re.compile)

_LOOKS = (
    rf"{_WHO}'s? {_ADJECTIVES}{_COLOUR},? {_ADJECTIVES}{_PART}",
    rf"{_WHO}'s? (?:[a-z]+ )?{_PART}(?: colou?r)?(?: {_IS}|,) (?:a |as )?{_ADJECTIVES}{_COLOUR}{_ENDS}",
    rf"{_SUBJECT} {_HAS} (?:[a-z ,-]{{1,30}} and )?{_ADJECTIVES}{_COLOUR},? {_ADJECTIVES}{_PART}",
    rf"{_SUBJECT} {_HAS} {_ADJECTIVES}{_COLOUR},? {_ADJECTIVES}{_PART}",
    rf"{_SUBJECT} {_IS} an? [a-z ,-]{{1,30}} with {_ADJECTIVES}{_COLOUR} {_PART}",
    rf"{_SUBJECT}{_APPOSED} (?:an? )?{_COLOUR}-(?P<part>eyed|haired|bearded)",
    rf"\b{_COLOUR}-(?P<part>eyed|haired|bearded) {_WHO}(?!')",
    rf"{_WHO}'s? (?P<part>eye) colou?r {_IS} {_COLOUR}",
)
_PARTS = {"eye": "eyes", "eyed": "eyes", "haired": "hair", "bearded": "beard"}
_AGES = (
    rf"{_SUBJECT}{_APPOSED} (?:only |just |aged |an? )?(?P<value>\d{{1,4}})[ -]years?[ -](?:old|of age)\b",
    rf"{_SUBJECT}(?: is| was|, who is|, who was|, aged) (?:only |just )?(?P<value>[1-9]\d){_ENDS}(?![,.:]\d)",
    rf"\b(?P<value>\d{{1,4}})-year-old {_WHO}(?!')",
)
_HANDS = (rf"{_SUBJECT}{_APPOSED} (?P<value>left|right)[- ]handed",)
_BIRTHPLACES = (rf"{_SUBJECT} (?:was|had been|is) born (?:and raised )?(?:in|at|on) (?:the )?{_OTHER}(?!')",)
_RELATIONS = (
    rf"{_SUBJECT} {_IS} {_OTHER}'s? {_RELATION}",
    rf"{_SUBJECT}, {_OTHER}'s? {_RELATION}(?=[,.] (?!and)|\.)",
    rf"{_SUBJECT}{_APPOSED} the {_RELATION} of {_OTHER}(?!')",
    rf"{_OTHER}'s? {_RELATION}(?: {_IS}(?: named| called)?)? {_WHO}(?!')",
    rf"{_OTHER}'s? {_RELATION}, {_WHO}(?=, (?!and)|\.)",
)
_COUNTS = (
    rf"{_SUBJECT} {_HAS} (?:only |just )?(?P<value>\d+|no|an?) (?P<what>[a-z]+){_ENDS}",
    rf"{_SUBJECT} {_HAS} (?P<value>no) [a-z]+ or (?P<what>[a-z]+){_ENDS}",
    rf"{_SUBJECT} {_HAS} (?P<value>no) (?P<what>[a-z]+) or ",
    rf"there {_IS} (?:only |just )?(?P<value>\d+|no) (?P<what>[a-z]+) (?:in|on|at) {_WHO}(?!')",
)
_ONLY_CHILD = (rf"{_SUBJECT} {_IS} an only child",)
_HAS_RELATIVE = (
    rf"{_WHO}'s? (?:[a-z]+er )?(?P<what>brother|sister|son|daughter)s?\b(?!-| (?:was|is) born{_ENDS})",
    rf"{_SUBJECT} {_HAS} (?:\d+|an?) (?:[a-z]+ )?(?P<what>brother|sister|son|daughter)s?\b(?!-)",
)
_MATERIALS = (
    rf"{_SUBJECT}(?:'s? (?P<what>[a-z]+))? {_IS} (?:made|built|forged|carved) (?:of|from|out of) "
    rf"(?:[a-z]+ )??(?P<value>{_any_of(english.MATERIALS)})\b(?! and [a-z]+[,.])",
)
_SKILLS = (
    rf"{_SUBJECT} (?:can|could)(?P<no> not| never)? (?P<what>{_any_of(english.SKILLS)})"
    rf"(?: (?:a word|a stroke|at all|well|very well))?{_ENDS}",
)
_PERSON = "(?:man|woman|boy|girl|child|person|fellow|lady|gentleman)"
_TRAIT = rf"(?:(?:very|rather|quite) )?(?P<value>{_any_of(english.TRAITS)})"
_TRAITS = (
    rf"{_SUBJECT} {_IS} {_TRAIT}(?=$|[,.;]| and )",
    rf"{_SUBJECT}{_APPOSED} (?:an?|the) {_ADJECTIVES}{_TRAIT}(?:,| and)? {_ADJECTIVES}{_PERSON}\b(?!')",
)
_BIRTH_ORDER = (
    rf"{_SUBJECT}{_APPOSED} the (?P<value>eldest|oldest|youngest) "
    r"(?:of (?:the |\w+'s )?\d+ )?(?:sons?|daughters?|child|children|brothers?|sisters?|siblings?)\b",
)
_UNMARRIED = (
    rf"{_SUBJECT} (?:ha[sd] never (?:been )?married|never married|{_IS} (?:unmarried|a bachelor|a spinster)){_ENDS}",
)
_MARRIED = (
    rf"{_WHO}'s? (?:late )?(?:husband|wife)\b(?!-)",
    rf"{_SUBJECT}{_APPOSED} (?:married(?! off)|a widow(?:er)?)\b",
)
_SIDES = (
    rf"{_SUBJECT} (?:had |has )?(?:lost|{_IS} missing|{_IS} blind in) (?:his|her|their|the|§0's) "
    r"(?P<value>left|right) (?P<what>arm|hand|leg|foot|eye|ear)\b",
)
_CLAUSE_END = re.compile(r"""[;:.!"”—]|,(?!\d)| (?:and|but) (?=§|s?he |it |they )""")
_COLOURS_BY_STEM = {stem(shade): colours for shade, colours in english.COLOURS.items()}
_NAME = re.compile(r"§(\d+)")
_DATED = re.compile(r"\b(?:born|founded|built|died|sank|crowned) in \d{3,4}$")
_SITED = re.compile(r"^(?:the )?§0 (?:is|was|lies|lay|stands|stood) (?:to the )?\w+ of (?:the )?§1$")
_PAINTED = re.compile(rf"^(?:the )?\S+(?: \w+)? {_IS} (?:painted )?{_SHADE}$")
_STANDING = re.compile(r"^(?:the )?§0 (?:(?:is|was) (?:not )?(?:an? |§1's )|(?:has|had) (?:never|always) )")
_VAGUE = re.compile(r"\b(?:this|that|it|them|him|her|so|such|about|than|before|left|little|bit)\b")


def may_claim(text: str) -> bool:
    """A quick test for a word or a number that any claim needs. Most sentences have none."""
    said = words(text)
    return not _CUES.isdisjoint(said) or any(map(str.isdigit, said))


def denied_stems(statement: Statement) -> frozenset[str]:
    """For a denial ("Odo never swam"), return the stem that a sentence must have to contradict it."""
    stems = [root for root in english.stems(statement.masked) if root[0] != "§"]
    is_denial = english.NEGATION.search(statement.masked) and any(_framed(statement))
    return frozenset(stems[:1] if is_denial else ())


def claims_in(statement: Statement) -> Iterator[Claim]:
    # A cheap look first, as nearly every sentence claims nothing.
    said = set(words(_NAME.sub(" ", statement.masked)))
    readers = [reader for cues, reader in _READERS if not cues.isdisjoint(said)]
    readers += [_age] if any(map(str.isdigit, said)) else []
    for reader in (*readers, _framed):
        for claim in reader(statement):
            if not statement.is_hedged:
                yield claim


def _matches(patterns: Iterable[str], statement: Statement) -> Iterator[tuple[str, re.Match[str]]]:
    for pattern in patterns:
        for match in _compiled(pattern).finditer(statement.masked):
            yield statement.names[int(match["who"])], match


def _one(value: object) -> frozenset[str]:
    return frozenset({str(value)})


def _looks(statement: Statement) -> Iterator[Claim]:
    for who, match in _matches(_LOOKS, statement):
        part = _PARTS.get(match["part"], match["part"])
        shades = [shade for shade in re.split("[- ]", match["value"]) if shade != "and"]
        if len(shades) > 1 and shades[0] == "dark":
            del shades[0]
        # Anyone's eyes may be red from weeping, or dark with anger.
        if part != "eyes" or {"red", "dark", "pink", "white"}.isdisjoint(shades):
            colours = frozenset().union(*(english.COLOURS[shade] for shade in shades))
            topic = f"the colour of {who}'s {part}"
            changed_by = stem_set(part if part == "eyes" else f"{part} {TIME_WORDS}")
            yield Claim((who,), part, colours, topic, statement, changed_by, is_steady=part == "eyes")


def _age(statement: Statement) -> Iterator[Claim]:
    for who, match in _matches(_AGES, statement):
        ages = frozenset(str(int(match["value"]) + n) for n in range(AGE_SLACK + 1))
        yield Claim((who,), "age", ages, f"{who}'s age", statement, stem_set(TIME_WORDS))


def _handedness(statement: Statement) -> Iterator[Claim]:
    for who, match in _matches(_HANDS, statement):
        yield Claim((who,), "hand", _one(match["value"]), f"which hand {who} uses", statement)


def _birthplace(statement: Statement) -> Iterator[Claim]:
    for who, match in _matches(_BIRTHPLACES, statement):
        places = frozenset(
            statement.names[int(n)] for n in _NAME.findall(match.string, match.start("other") - 1)
        )
        yield Claim((who,), "birthplace", places, f"where {who} was born", statement)


def _family(statement: Statement) -> Iterator[Claim]:
    for who, match in _matches(_RELATIONS, statement):
        other, relation = statement.names[int(match["other"])], match["value"]
        first, second = sorted((who, other))
        tie = RELATIONS[relation][who != first]
        ties = frozenset({"cousin", "spouse"}) if tie == "cousin" else _one(tie)
        yield Claim((first, second), "relation", ties, f"how {first} and {second} are related", statement)
        if relation in ("father", "mother"):
            yield Claim((other,), relation, _one(who), f"who {other}'s {relation} is", statement)
    for who, match in _matches(_HAS_RELATIVE, statement):
        yield _has_any(who, match["what"], True, statement)
    for who, _ in _matches(_ONLY_CHILD, statement):
        yield from (_has_any(who, what, False, statement) for what in ("brother", "sister"))


def _has_any(who: str, what: str, has: bool, statement: Statement) -> Claim:
    changed_by = stem_set(f"born birth baby adopted {what}")
    return Claim((who,), f"any {what}", _one(has), f"whether {who} has a {what}", statement, changed_by)


def _counts(statement: Statement) -> Iterator[Claim]:
    for who, match in _matches(_COUNTS, statement):
        what = match["what"].removesuffix("s").replace("children", "child")
        if what not in english.COUNTABLES:
            continue
        if match["value"] == "no":
            yield from (_has_any(who, kind, False, statement) for kind in english.KINDS_OF.get(what, (what,)))
        else:
            yield _has_any(who, what, True, statement)
        if match["value"].isdigit():
            topic = f"how many {'children' if what == 'child' else what + 's'} {who} has"
            changed_by = stem_set(f"born {what} {match['what']}")
            yield Claim((who,), f"count {what}", _one(match["value"]), topic, statement, changed_by)


def _material(statement: Statement) -> Iterator[Claim]:
    for who, match in _matches(_MATERIALS, statement):
        what = f"{who}'s {match['what']}" if match["what"] else who
        changed_by = stem_set(f"rebuilt {match['what'] or ''}")
        topic = f"what {what} is made of"
        yield Claim((who,), topic, english.MATERIALS[match["value"]], topic, statement, changed_by)


def _skill(statement: Statement) -> Iterator[Claim]:
    for who, match in _matches(_SKILLS, statement):
        topic = f"whether {who} can {match['what']}"
        changed_by = stem_set(f"{match['what']} lesson taught")
        if not statement.is_happening:
            yield Claim((who,), topic, _one(not match["no"]), topic, statement, changed_by)


def _traits(statement: Statement) -> Iterator[Claim]:
    for who, match in _matches(_TRAITS, statement):
        attribute, value = english.TRAITS[match["value"]]
        # "A poor man" may be only unlucky.
        if match["value"] != "poor" or not re.search(_PERSON, match[0]):
            changed_by = stem_set(f"fortune money inherited weight {TIME_WORDS}")
            yield Claim((who,), attribute, _one(value), f"{who}'s {attribute}", statement, changed_by)


def _birth_order(statement: Statement) -> Iterator[Claim]:
    for who, match in _matches(_BIRTH_ORDER, statement):
        is_youngest, topic = match["value"] == "youngest", f"{who}'s place in the family"
        yield Claim((who,), "birth order", _one(is_youngest), topic, statement, frozenset({"born", "birth"}))


def _marriage(statement: Statement) -> Iterator[Claim]:
    for is_married, patterns in ((False, _UNMARRIED), (True, _MARRIED)):
        for who, _ in _matches(patterns, statement):
            topic, changed_by = f"whether {who} has married", stem_set(f"married wedding {TIME_WORDS}")
            yield Claim((who,), "married", _one(is_married), topic, statement, changed_by)


def _side(statement: Statement) -> Iterator[Claim]:
    for who, match in _matches(_SIDES, statement):
        topic = f"which {match['what']} {who} has lost"
        yield Claim((who,), topic, _one(match["value"]), topic, statement, frozenset({"other", "both"}))


def _framed(statement: Statement) -> Iterator[Claim]:
    """Claim the words themselves, which clash with the same words negated, or with another number."""
    if statement.is_happening:
        return
    whole = statement.masked.strip('"“”.! ')
    clause = whole if statement.fact else _CLAUSE_END.split(whole, maxsplit=1)[0]
    is_plain = statement.fact or _STANDING.match(clause)
    if not (is_plain or (clause[-1:].isdigit() and (_DATED.search(clause) or _SITED.match(clause)))):
        return
    if not statement.fact and _VAGUE.search(clause):
        return
    if not english.MOODS.isdisjoint(clause.split()):
        return
    frame = [statement.names[int(s[1:])] if s[0] == "§" else s for s in english.stems(clause)]
    about = (statement.subject,) if statement.subject else ()
    is_denied = len(english.NEGATION.findall(clause)) % 2 == 1
    changed_by = frozenset(frame) - set(statement.names)
    topic = statement.subject or "how its world works"
    if is_plain and len(frame) > 1 and changed_by:
        yield Claim(about, " ".join(frame), _one(is_denied), topic, statement, changed_by)
    for index, word in enumerate(frame if not is_denied else ()):
        values = _COLOURS_BY_STEM[word] if word in _COLOURS_BY_STEM and _PAINTED.match(clause) else None
        if (
            word.isdigit()
            and (statement.fact or _DATED.search(clause))
            and not _compiled(_AGES[0]).search(clause)
        ):
            values = _one(word)
        elif word in english.COMPASS and _SITED.match(clause):
            values = frozenset(english.COMPASS[word].split())
        if values:
            with_a_gap = " ".join([*frame[:index], "_", *frame[index + 1 :]])
            yield Claim(about, with_a_gap, values, topic, statement, changed_by)


def _with_plurals(nouns: Iterable[str]) -> frozenset[str]:
    return frozenset(noun + ending for noun in nouns for ending in ("", "s", "ren"))


_READERS = (
    (frozenset({*_PARTS, *_PARTS.values(), "fur", "scales"}), _looks),
    (frozenset({"handed"}), _handedness),
    (frozenset({"born"}), _birthplace),
    (_with_plurals([*RELATIONS, "child"]), _family),
    (_with_plurals(english.COUNTABLES), _counts),
    (frozenset({"made", "built", "forged", "carved"}), _material),
    (english.SKILLS, _skill),
    (frozenset(english.TRAITS), _traits),
    (frozenset({"eldest", "oldest", "youngest"}), _birth_order),
    (english.SPOUSES | {"married", "unmarried", "bachelor", "spinster"}, _marriage),
    (frozenset({"lost", "missing", "blind"}), _side),
)
_CUES = frozenset().union(
    *(cues for cues, _ in _READERS),
    english.NUMBER_WORDS,
    english.COLOURS,
    english.COMPASS,
    english.NEGATIONS,
    {"t"},
)
