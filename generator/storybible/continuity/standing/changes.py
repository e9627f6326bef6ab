"""The places at which someone dies, gains, loses or learns something, and those that take it for granted."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from typing import NamedTuple

from storybible.bible.cast import name_key
from storybible.bible.model import Bible
from storybible.cache.model import Deed, Verdict
from storybible.continuity.dating import Dating
from storybible.continuity.plain import deaths
from storybible.continuity.statements import Statement, Statements, digest_of
from storybible.names.model import Kind
from storybible.wording import capitalised

ALIVE = "alive"


class Track(NamedTuple):
    """One thing that is so or not: that `who` is alive, has `what` or knows it, or that `what` is whole."""

    matter: str
    who: str = ""
    what: str = ""


@dataclass(frozen=True)
class Change:
    """`outcome` says in a few words how things stand afterwards. It is empty if that is not worth saying."""

    track: Track
    holds: bool
    outcome: str
    statement: Statement

    @property
    def is_a_death(self) -> bool:
        return self.track.matter == ALIVE and not self.holds


@dataclass(frozen=True)
class Need:
    """A statement that is wrong unless its track holds. `model` is the judge that said so, if one did."""

    track: Track
    statement: Statement
    model: str | None = None


def changes_in(statements: Statements, bible: Bible, dating: Dating) -> list[Change]:
    """What rests on a character's word changes nothing, and nor does a flashback, unless it tells of a death."""
    told = [s for s in statements.with_attributes if not s.spoken or (s.fact and s.fact.by_author)]
    found = [change for statement in told for change in _of_fact(statement)]
    found = [c for c in found if c.track.matter != ALIVE or bible.kind_of(c.track.who) is Kind.CHARACTER]
    for sentence in statements.select(deaths.may_tell_of_a_death):
        people = (n for n in deaths.deaths_in(sentence) if bible.kind_of(n) is Kind.CHARACTER)
        found += [_life(name, False, sentence) for name in people]
    dead = {change.track.who for change in found if change.is_a_death}
    found += [
        Change(Track(ALIVE, name), True, "", sentence)
        for sentence in statements.naming(dead)
        if deaths.may_be_back(sentence) and not any(deaths.deaths_in(sentence))
        for name in dead.intersection(sentence.names)
    ]
    present = (c for c in found if c.is_a_death or c.statement.passage not in dating.flashbacks)
    return [change for change in present if change.statement.spot]


def needs_in(statements: Statements, dead: set[str], verdicts: Mapping[str, Verdict]) -> Iterator[Need]:
    for sentence in statements.naming(dead):
        speakers = set(deaths.speakers_in(sentence))
        for name in (name for name in sentence.names if name in dead):
            verdict = verdicts.get(acting_key(name, sentence))
            if name in speakers:
                yield Need(Track(ALIVE, name), sentence)
            elif verdict and verdict.clash:
                yield Need(Track(ALIVE, name), sentence, verdict.model)
    for statement in statements.with_attributes:
        fact = statement.fact
        if fact and fact.attribute == Deed.USES and fact.value and not statement.spoken:
            yield Need(Track("has", fact.subject or "", _thing(fact.value)), statement)
            yield Need(Track("whole", what=_thing(fact.value)), statement)


def acting_key(name: str, sentence: Statement) -> str:
    """Name the verdict on whether a sentence shows someone alive."""
    return f"{digest_of(name)}:{sentence.digest}"


def _of_fact(statement: Statement) -> Iterator[Change]:
    fact = statement.fact
    if not (fact and fact.value):
        return
    who, what = fact.subject or "", fact.value

    def having(name: str, has: bool) -> Change:
        outcome = f"{capitalised(name)} {'has' if has else 'no longer has'} {what}"
        return Change(Track("has", name, _thing(what)), has, outcome, statement)

    if fact.attribute == Deed.DESTROYS:
        yield Change(
            Track("whole", what=_thing(what)), False, f"{capitalised(what)} is gone for good", statement
        )
    elif not who:
        return
    elif fact.attribute == ALIVE:
        yield _life(who, what != "no", statement)
    elif fact.attribute == Deed.LEARNS:
        yield Change(Track("knows", who, name_key(what)), True, f"{capitalised(who)} knows {what}", statement)
    elif fact.attribute in (Deed.GAINS, Deed.LOSES):
        yield having(who, fact.attribute == Deed.GAINS)
        if fact.related:
            yield having(fact.related, fact.attribute == Deed.LOSES)


def _life(name: str, is_alive: bool, statement: Statement) -> Change:
    return Change(
        Track(ALIVE, name), is_alive, f"{capitalised(name)} is {'alive' if is_alive else 'dead'}", statement
    )


def _thing(words: str) -> str:
    """Make "her rope", "Maren's rope" and "the rope" one thing."""
    return name_key(words).rpartition("'s ")[2]
