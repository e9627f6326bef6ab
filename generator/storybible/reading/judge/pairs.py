"""Choosing the few pairs of statements that are worth a model's time."""

import math
import re
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence

from storybible.continuity import english
from storybible.continuity.conflicts import is_rule, plain_clashes, supposed_clash, verdict_key, worst_pair
from storybible.continuity.statements import Statement
from storybible.continuity.timeline import Timeline
from storybible.grouping import grouped
from storybible.text.lexicon import RELATIONS
from storybible.text.stems import stem

PARTNERS = 2
# A word that more of one subject's statements share tells nothing, and pairing them all would be quadratic.
COMMONEST_WORD = 30
# If a subject has this few statements, one with "never" or "only" is paired with all the others.
FEW_STATEMENTS = 3
LONGEST_STATEMENT = 240
# The share of the shorter statement's words that the other must have, if no theme joins them.
LEAST_OVERLAP = 0.3

# Statements can clash with no word in common, if they share one of these themes.
_THEMES = {
    stem(word): f"#{theme}"
    for theme, related in {
        "parents": "mother father parents orphan raised",
        "siblings": "brother sister siblings twin child eldest youngest oldest",
        "children": "son daughter children childless child heir",
        "marriage": "married marry wife husband widow widower bachelor unmarried spinster",
        "sight": "blind sight eyesight see saw read",
        "hearing": "deaf hear heard hearing",
        "speech": "mute speak spoke voice talk fluent language tongue",
        "hair": "hair bald beard braid shaven moustache",
        "build": "tall tallest short shortest small tiny huge giant thin fat slender stout",
        "wealth": "rich richest wealthy poor poorest penniless fortune money",
        "diet": "ate eat meat vegetarian vegan drank drink drunk sober teetotal",
        "origin": "born native grew raised hometown lived",
        "age": "old young elderly youth age",
        "life": "alive dead died living",
        "water": "sea ocean coast coastal port seaport harbour harbor inland landlocked island desert",
        "height": "mountain mountains hill valley plain cliff",
        "climate": "rain rained dry drought snow freezes frozen desert",
        "material": " ".join(english.MATERIALS),
        "trade": "baker blacksmith carpenter doctor farmer fisherman lawyer merchant nurse priest sailor "
        "scholar smith soldier teacher",
    }.items()
    for word in related.split()
}
_OPENING = r"^(?:the |an? )?(?:\w+ (?:of|at|in) )?§0"
_STATES = re.compile(
    rf"{_OPENING}(?:'s \w+)?,? (?:(?:is|was|are|were) (?!\w+ing\b|\w+ed by\b)|ha[sd] (?:been|no|an?|\d+)\b"
    r"|(?:lay|lies|stood|stands) (?:on|at|in|\d+)|(?:hate|love|adore|fear|despise)[sd]? )"
)
_HABIT = re.compile(r"\b(?:never|always|every (?:day|night|morning|week|year|winter)|life|birth)\b")
_FEELING = re.compile(r"\b(?:hate|love|adore|fear|despise|terrified|afraid|allergic)")

_ABSOLUTE = re.compile(r"\b(?:never|no|only|can not|could not)\b")
_RELATIVE = re.compile(rf"§0's? (?:\w+ )?({'|'.join(RELATIONS)})s?\b")

Pair = tuple[Statement, Statement]


def pairs_to_judge(statements: Sequence[Statement], timeline: Timeline) -> dict[str, Pair]:
    """Return pairs by verdict key, each in reading order. None is one that the rules already decide."""
    worthwhile = sorted(filter(_is_worth_asking, statements), key=timeline.reading_order)
    tellings = grouped((statement.digest, statement) for statement in worthwhile)
    by_subject = grouped((first.subject, first) for first, *_ in tellings.values())

    pairs: dict[str, Pair] = {}
    asked: set[tuple[str, ...]] = set()
    for group in by_subject.values():
        for later, earlier_ones in _partners(group):
            found = 0
            for earlier in earlier_ones:
                worst = worst_pair(supposed_clash(tellings[earlier.digest], tellings[later.digest]), timeline)
                if worst is None or any(plain_clashes([earlier, later])):
                    continue
                # A fact and the sentence that it quotes would raise the same question twice.
                quotes = (worst[0].quote.text, worst[1].quote.text)
                if quotes not in asked:
                    asked.add(quotes)
                    pairs[verdict_key(earlier, later)] = worst[:2]
                if (found := found + 1) == PARTNERS:
                    break
    return pairs


def _is_worth_asking(statement: Statement) -> bool:
    if statement.is_hedged or len(statement.text) > LONGEST_STATEMENT:
        return False
    if not english.MOODS.isdisjoint(statement.masked.rstrip(".").split()):
        return False
    if statement.fact:
        return True
    if statement.spoken or '"' in statement.text or "”" in statement.text:
        return False
    if _HABIT.search(statement.masked) or english.INABILITY.search(statement.masked):
        return True
    has_theme = any(root in _THEMES for root in english.stems(statement.masked))
    return bool(_STATES.match(statement.masked) and (has_theme or _FEELING.search(statement.masked)))


def _terms(statement: Statement) -> frozenset[str]:
    stems = [
        root for root in english.stems(statement.masked) if not root.startswith("§") and not root.isdigit()
    ]
    return frozenset((*stems, *(_THEMES[root] for root in stems if root in _THEMES)))


def _partners(group: list[Statement]) -> Iterator[tuple[Statement, list[Statement]]]:
    """Give each statement the earlier ones on the same matter, the closest first."""
    terms = [_terms(statement) for statement in group]
    frequency = Counter(term for own in terms for term in own)
    holders: dict[str, list[int]] = defaultdict(list)
    for index, statement in enumerate(group):
        shared: dict[int, list[str]] = {n: [] for n in range(index)} if len(group) <= FEW_STATEMENTS else {}
        for term in sorted(terms[index]):
            if frequency[term] <= COMMONEST_WORD:
                for other in holders[term]:
                    shared.setdefault(other, []).append(term)
                holders[term].append(index)
        ranked = sorted(
            (-sum(math.log(1 + len(group) / frequency[term]) for term in common), other)
            for other, common in shared.items()
            if _could_clash(group[other], statement)
            and _is_same_person(group[other], statement, common)
            and (
                _is_same_matter(common, terms[index], terms[other])
                or (
                    len(group) <= FEW_STATEMENTS
                    and _ABSOLUTE.search(group[other].masked + " " + statement.masked)
                )
            )
        )
        yield statement, [group[other] for _, other in ranked[: 2 * PARTNERS]]


def _could_clash(earlier: Statement, later: Statement) -> bool:
    if earlier.is_happening:
        return not later.is_happening and later.says(english.EVER)
    if later.is_happening:
        return is_rule(earlier)
    # One that only adds to the other's words cannot deny them.
    fewer, more = sorted(({*english.stems(s.masked), *s.names} for s in (earlier, later)), key=len)
    return not fewer <= more or earlier.says(english.NEGATION) != later.says(english.NEGATION)


def _is_same_person(one: Statement, other: Statement, common: list[str]) -> bool:
    """What is said of Odo's father says nothing of Odo or of his mother, unless it is that he has none."""
    relatives = [match[1] for statement in (one, other) if (match := _RELATIVE.match(statement.masked))]
    if len(relatives) == 1:
        return _THEMES.get(stem(relatives[0]), stem(relatives[0])) in common
    return len(set(relatives)) < 2


def _is_same_matter(common: list[str], one: frozenset[str], other: frozenset[str]) -> bool:
    if any(term.startswith("#") for term in common):
        return True
    return len(common) >= LEAST_OVERLAP * min(len(one), len(other))
