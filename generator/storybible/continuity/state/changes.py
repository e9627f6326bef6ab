"""Extracts state changes (deaths, gains, losses, news) and the preconditions that later statements place on them."""

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass
from typing import NamedTuple

from storybible.bible.cast import name_key
from storybible.bible.model import Bible
from storybible.cache.model import Deed, Verdict
from storybible.continuity.heuristics import deaths
from storybible.continuity.passage_dates import PassageDates
from storybible.continuity.statements import Statement, Statements, digest_of
from storybible.names.model import Kind
from storybible.wording import capitalised

ALIVE, WHOLE = "alive", "whole"
_ENDS = "ends:"


class Track(NamedTuple):
    """The key of one boolean state. `matter` is "alive", "has", "knows" or "whole" (`what` is not destroyed)."""

    matter: str
    who: str = ""
    what: str = ""


@dataclass(frozen=True)
class StateChange:
    """A statement that sets a track to `holds`. `outcome` describes the new state, or is empty if pages omit it.

    `model` is the judge that read it so, if no rule or fact does.
    """

    track: Track
    holds: bool
    outcome: str
    statement: Statement
    model: str | None = None

    @property
    def is_a_death(self) -> bool:
        return self.track.matter == ALIVE and not self.holds


@dataclass(frozen=True)
class Precondition:
    """A statement that is wrong unless its track is true. `model` is the judge that said so, if one did."""

    track: Track
    statement: Statement
    model: str | None = None


def find_changes(statements: Statements, bible: Bible, dating: PassageDates) -> list[StateChange]:
    """Dialogue changes nothing, unless the author added the fact. A flashback can only tell of a death."""
    told = [s for s in statements.with_attributes if not s.spoken or (s.fact and s.fact.by_author)]
    found = [change for statement in told for change in _of_fact(statement)]
    found = [c for c in found if c.track.matter != ALIVE or bible.kind_of(c.track.who) is Kind.CHARACTER]
    for sentence in statements.select(deaths.may_tell_of_a_death):
        people = (n for n in deaths.deaths_in(sentence) if bible.kind_of(n) is Kind.CHARACTER)
        found += [
            _life(name, False, sentence)
            for name in people
            if not statements.may_mean_a_relative(name, sentence)
        ]
    found += _returns(statements, found)
    present = (c for c in found if c.is_a_death or c.statement.passage not in dating.flashbacks)
    return [change for change in present if change.statement.spot]


def judged_changes(
    statements: Statements, bible: Bible, verdicts: Mapping[str, Verdict]
) -> list[StateChange]:
    """Return the deaths and losses that only the judge has read. They can raise a doubt, but are on no page."""
    ends = {key: verdict for key, verdict in verdicts.items() if key.startswith(_ENDS) and verdict.clash}
    told = statements.with_digests({key.rpartition(":")[2] for key in ends})
    found = [
        StateChange(track_of(verdict.about, bible), False, "", statement, verdict.model)
        for key, verdict in ends.items()
        for statement in told.get(key.rpartition(":")[2], ())
        if verdict.about and statement.spot
    ]
    return found + _returns(statements, found)


def find_preconditions(
    statements: Statements, changes: Iterable[StateChange], verdicts: Mapping[str, Verdict]
) -> Iterator[Precondition]:
    ended = {change.track for change in changes if not change.holds}
    dead = {track.who for track in ended if track.matter == ALIVE}
    for sentence in statements.naming(dead):
        yield from (
            Precondition(Track(ALIVE, name), sentence) for name in dead & {*deaths.speakers_in(sentence)}
        )
    tracks = {digest_of(track.who or track.what): track for track in ended if track.matter in (ALIVE, WHOLE)}
    acts = [
        (*key.split(":", 1), v.model)
        for key, v in verdicts.items()
        if v.clash and key.split(":")[0] in tracks
    ]
    told = statements.with_digests({digest for _, digest, _ in acts})
    for subject, digest, model in acts:
        yield from (Precondition(tracks[subject], sentence, model) for sentence in told.get(digest, ()))
    for statement in statements.with_attributes:
        fact = statement.fact
        if fact and fact.attribute == Deed.USES and fact.value and not statement.spoken:
            yield Precondition(Track("has", fact.subject or "", _thing(fact.value)), statement)
            yield Precondition(Track(WHOLE, what=_thing(fact.value)), statement)


def track_of(subject: str, bible: Bible) -> Track:
    return Track(ALIVE, subject) if bible.kind_of(subject) is Kind.CHARACTER else Track(WHOLE, what=subject)


def ending_key(name: str, sentence: Statement) -> str:
    """Return the cache key of the verdict on whether a sentence tells of a death or, with no name, of a loss."""
    return _ENDS + acting_key(name, sentence)


def acting_key(subject: str, sentence: Statement) -> str:
    """Return the cache key of the verdict on whether a sentence shows someone alive, or a thing in use."""
    return f"{digest_of(subject)}:{sentence.digest}"


def _returns(statements: Statements, changes: Iterable[StateChange]) -> list[StateChange]:
    dead = {change.track.who for change in changes if change.is_a_death}
    return [
        StateChange(Track(ALIVE, name), True, "", sentence)
        for sentence in statements.naming(dead)
        if deaths.may_be_back(sentence) and not any(deaths.deaths_in(sentence))
        for name in dead.intersection(sentence.names)
    ]


def _of_fact(statement: Statement) -> Iterator[StateChange]:
    fact = statement.fact
    if not (fact and fact.value):
        return
    who, what = fact.subject or "", fact.value

    def having(name: str, has: bool) -> StateChange:
        outcome = f"{capitalised(name)} {'has' if has else 'no longer has'} {what}"
        return StateChange(Track("has", name, _thing(what)), has, outcome, statement)

    if fact.attribute == Deed.DESTROYS:
        outcome = f"{capitalised(what)} is gone for good"
        yield StateChange(Track(WHOLE, what=_thing(what)), False, outcome, statement)
    elif not who:
        return
    elif fact.attribute == ALIVE:
        yield _life(who, what != "no", statement)
    elif fact.attribute == Deed.LEARNS:
        yield StateChange(
            Track("knows", who, name_key(what)), True, f"{capitalised(who)} knows {what}", statement
        )
    elif fact.attribute in (Deed.GAINS, Deed.LOSES):
        yield having(who, fact.attribute == Deed.GAINS)
        if fact.related:
            yield having(fact.related, fact.attribute == Deed.LOSES)


def _life(name: str, is_alive: bool, statement: Statement) -> StateChange:
    outcome = f"{capitalised(name)} is {'alive' if is_alive else 'dead'}"
    return StateChange(Track(ALIVE, name), is_alive, outcome, statement)


def _thing(words: str) -> str:
    """Give "her rope", "Maren's rope" and "the rope" one key."""
    return name_key(words).rpartition("'s ")[2]
