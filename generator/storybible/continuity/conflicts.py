"""Finds statements that cannot both be true, and rates each clash by whether one reader can meet both sides."""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from itertools import combinations, product

from storybible.cache.model import FactType, Verdict
from storybible.continuity import english
from storybible.continuity.claims import AGE, AGE_SLACK, BIRTH_YEAR, AttributeClaim, stored_claims
from storybible.continuity.heuristics.attributes import claims_in, may_claim
from storybible.continuity.heuristics.frames import denied_stems
from storybible.continuity.intended import TwoSidedFinding
from storybible.continuity.pair_queries import Cooccurrence, PairQueries
from storybible.continuity.statements import Statement, Statements
from storybible.findings import kinds
from storybible.findings.model import Finding, Severity
from storybible.text.normalisation import normalised
from storybible.text.words import words
from storybible.wording import listed

# Limits per attribute, which keep the whole check near-linear.
MOST_VALUES = 6
MOST_STATEMENTS_PER_VALUE = 12

FOUNDATIONS = (FactType.WORLD_RULE, FactType.HISTORY)


@dataclass(frozen=True)
class Clash:
    """Two sets of statements, each of one contradicting each of the other.

    Attributes:
        changed_by: As for a `AttributeClaim`; empty if no passage of time could explain the difference.
        model: The judge that found it, if no rule did. It has already allowed for change over time.
        is_derived: It is between birth years, at least one of which was computed from an age.
        about: Those to whom a change must happen to explain it.
        years_needed: If time can explain it, the years that must pass from `one` to `other`; 0 for any, either way.
        question: What the judge found the two to answer differently.
    """

    one: Sequence[Statement]
    other: Sequence[Statement]
    topic: str
    changed_by: frozenset[str]
    is_steady: bool = False
    model: str | None = None
    is_derived: bool = False
    about: tuple[str, ...] = ()
    years_needed: int | None = None
    question: str | None = None


def verdict_key(one: Statement, other: Statement) -> str:
    """Join both statements' digests, so that a build can look a verdict's two sides up directly."""
    return "-".join(sorted((one.digest, other.digest)))


def all_clashes(statements: Statements, verdicts: Mapping[str, Verdict]) -> list[Clash]:
    """Find clashes by rule and by verdict. Cheap filters keep most sentences from being parsed at all."""
    claiming = statements.select(may_claim)
    if denied := frozenset().union(*map(denied_stems, claiming)):
        claiming += statements.select(
            lambda text: not denied.isdisjoint(english.stems(text.lower())) and not may_claim(text)
        )
    claiming += (s for s in statements.with_attributes if not may_claim(s.text))
    return [*plain_clashes(claiming), *_judged_clashes(statements, verdicts)]


def plain_clashes(statements: Sequence[Statement]) -> Iterator[Clash]:
    """Find one attribute with different values, and statements with their negations."""
    groups: dict[tuple[tuple[str, ...], str], dict[frozenset[str], list[AttributeClaim]]] = defaultdict(dict)
    # The story's own sentences go first, as a fact's quote may show less than its statement says.
    for statement in sorted(statements, key=lambda statement: statement.fact is not None):
        for claim in list(stored_claims(statement)) or claims_in(statement):
            groups[claim.about, claim.attribute].setdefault(claim.values, []).append(claim)
    for by_value in groups.values():
        commonest = sorted(by_value.values(), key=len, reverse=True)[:MOST_VALUES]
        for one, other in combinations(commonest, 2):
            claim = one[0]
            if claim.values.isdisjoint(other[0].values):
                first, second = ([c.statement for c in side] for side in (one, other))
                is_derived = claim.attribute == BIRTH_YEAR and len(claim.values) + len(other[0].values) > 2
                gap = _lowest(other[0]) - _lowest(claim) if claim.attribute == AGE else 0
                yield Clash(
                    first,
                    second,
                    claim.topic,
                    claim.changed_by,
                    claim.is_steady,
                    is_derived=is_derived,
                    about=claim.about,
                    years_needed=gap if claim.ages else None,
                )


def _lowest(claim: AttributeClaim) -> int:
    return min(map(int, claim.values))


def _judged_clashes(statements: Statements, verdicts: Mapping[str, Verdict]) -> Iterator[Clash]:
    surest_first = sorted(verdicts.items(), key=lambda item: (-(item[1].certainty or 0), item[0]))
    clashing = {key: verdict for key, verdict in surest_first if verdict.clash}
    by_digest = statements.with_digests(
        {digest for key in clashing if "-" in key for digest in key.split("-")}
    )
    for key, verdict in clashing.items():
        first, _, second = key.partition("-")
        if first in by_digest and second in by_digest:
            yield _judged_clash(by_digest[first], by_digest[second], verdict)


def _judged_clash(one: Sequence[Statement], other: Sequence[Statement], verdict: Verdict) -> Clash:
    shared = [name for name in one[0].names if name in other[0].names]
    topic = next(iter(shared), one[0].subject) or other[0].subject or "a detail"
    stems = frozenset(english.stems(normalised(verdict.about or f"{one[0].masked} {other[0].masked}")))
    stems -= english.stem_set(" ".join(words(" ".join(one[0].names))))
    return Clash(one, other, topic, stems, model=verdict.model, about=tuple(shared), question=verdict.about)


def _worst_pair(clash: Clash, meetings: PairQueries) -> tuple[Statement, Statement, Cooccurrence] | None:
    """Return the most serious pair of a clash, or None if a change or a branch explains every pair."""
    fallback = None
    for pair in product(clash.one[:MOST_STATEMENTS_PER_VALUE], clash.other[:MOST_STATEMENTS_PER_VALUE]):
        first, second = meetings.in_order(*pair)
        cooccurrence = meetings.cooccurrence(first, second)
        if cooccurrence is not Cooccurrence.TOGETHER and (
            fallback or first.is_happening or second.is_happening
        ):
            continue
        if first.overlaps(second) or _is_change(clash, first, second, meetings):
            continue
        if cooccurrence is Cooccurrence.TOGETHER:
            return first, second, cooccurrence
        fallback = first, second, cooccurrence
    return fallback


def _is_change(clash: Clash, first: Statement, second: Statement, meetings: PairQueries) -> bool:
    """Whether the story suggests that the value changed between the two statements."""
    # Any number of years may lie between two books, and a later one may be set earlier.
    if clash.years_needed is not None and meetings.are_in_different_books(first, second):
        return True
    if clash.years_needed is not None and (skipped := meetings.years_between(first, second)):
        needed = clash.years_needed if first in clash.one else -clash.years_needed
        if 0 <= needed <= skipped + AGE_SLACK:
            return True
    if not clash.changed_by:
        return False
    is_a_flashback = len({s.passage in meetings.dating.flashbacks for s in (first, second)}) > 1
    is_another_time = is_a_flashback or meetings.are_in_different_books(first, second)
    if not clash.is_steady and (is_another_time or len({first.year, second.year} - {None}) > 1):
        return True
    if clash.model:
        return False
    if second.is_happening and not (clash.is_steady or _is_rule(first)):
        return True
    if first.is_happening and not (clash.is_steady or second.says(english.EVER)):
        return True
    if first.says(english.TRANSFORMATION) or second.says(english.TRANSFORMATION):
        return True
    if not clash.is_steady and (first.says(english.OTHER_TIME) or second.says(english.OTHER_TIME)):
        return True
    if abs(clash.years_needed or 0) > 2 * AGE_SLACK:
        return False  # No birthday accounts for so many years.
    return meetings.changes_between(first, second, clash.changed_by, clash.about)


def _is_rule(statement: Statement) -> bool:
    """Whether it says what cannot happen, so that a later happening breaks it and does not just change it."""
    if statement.fact and statement.fact.type is FactType.WORLD_RULE:
        return True
    return not statement.is_happening and statement.says(english.INABILITY)


def conflicts(clashes: Sequence[Clash], meetings: PairQueries) -> Iterator[TwoSidedFinding]:
    """Report each clash once, however many rules found it. A sentence is the later side of one verdict at most."""
    reported: dict[str, list[tuple[Statement, Statement]]] = defaultdict(list)
    asked: set[str] = set()
    for clash in clashes:
        if clash.question in asked or (worst := _worst_pair(clash, meetings)) is None:
            continue
        first, second, cooccurrence = worst
        earlier = reported[second.passage]
        if any((clash.model or first.overlaps(a)) and second.overlaps(b) for a, b in earlier):
            continue
        earlier.append((first, second))
        asked.update(filter(None, [clash.question]))
        one, other = (tuple(t for s in side for t in s.wordings) for side in (clash.one, clash.other))
        yield TwoSidedFinding(_finding(clash, first, second, cooccurrence, meetings), (one, other))


def _finding(
    clash: Clash, first: Statement, second: Statement, cooccurrence: Cooccurrence, meetings: PairQueries
) -> Finding:
    sides = "Two branches" if cooccurrence is Cooccurrence.APART else "These lines"
    judge = f", according to {clash.model}" if clash.model else ""
    matter = f"“{clash.question}”" if clash.question else clash.topic
    remarks = [f"{sides} disagree about {matter}{judge}."]
    if clash.is_derived:
        years = (f"“{s.passage}” is set in {s.year}" for s in (first, second) if s.year)
        remarks.append(f"The ages do not add up, as {listed(dict.fromkeys(years))}.")
    if any(normalised(s.text).strip(".") not in normalised(s.quote.text) for s in (first, second)):
        one, other = (" ".join(s.text.split()).rstrip(".") for s in (first, second))
        remarks.append(f"They were read as “{one}” and “{other}”.")
    way = meetings.walkthrough(first, second) if cooccurrence is Cooccurrence.TOGETHER else None
    caveat = _caveat(first, second, cooccurrence)
    if clash.model and not caveat and meetings.changes_between(first, second, clash.changed_by, clash.about):
        caveat = "The story tells of a change between them, which may explain it."
    luck = "Meeting both depends on chance." if way and way.needs_luck else None
    remarks += filter(None, [caveat, luck])
    is_foundation = any(s.fact and s.fact.type in FOUNDATIONS for s in (*clash.one, *clash.other))
    kind = kinds.DIFFERS_BY_BRANCH if cooccurrence is Cooccurrence.APART else kinds.CONFLICT
    severity = Severity.MINOR if caveat else Severity.CRITICAL if is_foundation else Severity.MAJOR
    return kind.finding(
        " ".join(remarks),
        *second.quote.place,
        subjects=[clash.topic],
        severity=severity,
        is_doubtful=bool(clash.model or (caveat and cooccurrence is not Cooccurrence.APART)),
        quotes=(first.quote, second.quote),
        route=() if cooccurrence is Cooccurrence.APART else meetings.route(first, second),
        walkthrough=way.steps if way else (),
    )


def _caveat(first: Statement, second: Statement, cooccurrence: Cooccurrence) -> str | None:
    """Say why a clash may be harmless."""
    if cooccurrence is Cooccurrence.APART:
        if first.condition and second.condition:
            return f"One is shown if {first.condition}, and the other if {second.condition}."
        return "No reader meets both in one reading."
    if cooccurrence is Cooccurrence.UNKNOWN:
        return "There is no telling whether one reader meets both."
    if first.spoken or second.spoken:
        return "A character is speaking, and may be lying or mistaken."
    return None
