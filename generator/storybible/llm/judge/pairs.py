"""Choosing what to ask about: each claim with the few statements that are most like it."""

import re
from collections.abc import Collection, Iterator, Sequence
from itertools import islice, product

import numpy as np

from storybible.continuity.analysis import Continuity
from storybible.continuity.conflicts import plain_clashes, verdict_key
from storybible.continuity.heuristics.deaths import speakers_in
from storybible.continuity.state.changes import acting_key
from storybible.continuity.statements import Statement, digest_of
from storybible.grouping import grouped
from storybible.llm.judge.screens import Screen

FEWEST_WORDS = 3
LONGEST_CAPTION = 6
# Bounds that keep the work in line with the story: statements looked at for one claim's partners, places in which
# one statement is looked for, and sentences tried after one death.
NEAREST_TRIED, TELLINGS_TRIED, SENTENCES_AFTER_A_DEATH = 60, 4, 40

_STOP = re.compile("[.!?…]")

Pair = tuple[Statement, Statement]
Tellings = dict[str, list[Statement]]


def tellings_of(continuity: Continuity) -> Tellings:
    """Return the facts and sentences by digest. A death in the course of the story is followed, not compared."""
    deaths = [c.statement for c in continuity.standings.deaths] if continuity.standings else []
    followed = {s.digest for s in deaths if s.is_happening or not s.fact}
    statements = continuity.statements.select(lambda text: len(text.split()) >= FEWEST_WORDS, unnamed=True)
    told = (s for s in statements if not (s.digest in followed or s.is_carried or _is_a_caption(s)))
    return grouped((s.digest, s) for s in told)


def _is_a_caption(statement: Statement) -> bool:
    """Two items of a list state nothing, and yet the models find that they disagree."""
    return not (statement.fact or _STOP.search(statement.text) or statement.text.split()[LONGEST_CAPTION:])


def stamps(tellings: Tellings, continuity: Continuity) -> dict[str, str]:
    """Hash what each passage's pairs depend on: what it says, and which passages a reader can meet with it."""
    said = grouped((s.passage, digest) for digest, same in tellings.items() for s in same)
    routes, names = continuity.routes, sorted(said)
    return {
        name: digest_of(
            " ".join((*sorted(digests), *(o for o in names if routes and routes.can_meet(name, o))))
        )
        for name, digests in said.items()
    }


def pairs_to_judge(
    tellings: Tellings,
    claims: Collection[str],
    lasting: Collection[str],
    changed: Collection[str],
    continuity: Continuity,
    screen: Screen,
) -> dict[str, Pair]:
    """Return, by verdict key and each in reading order, the pairs that have a side in a `changed` passage.

    `claims` are the statements to find partners for. Two that are `lasting` are compared even across branches.
    """
    groups = list(tellings.values())
    vectors = screen.vectors([same[0].text for same in groups])
    facts = ((same[0].fact, index) for index, same in enumerate(groups))
    alike = grouped(
        ((fact.subject, fact.attribute), index) for fact, index in facts if fact and fact.attribute
    )
    pairs = {}
    for vector, same in zip(vectors, groups, strict=True):
        if same[0].digest not in claims:
            continue
        likeness = vectors @ vector
        # Two values for one attribute may have no meaning in common.
        if fact := same[0].fact:
            likeness[alike.get((fact.subject, fact.attribute or ""), [])] += 1
        nearest = np.argsort(-likeness, kind="stable")[:NEAREST_TRIED]
        others = (groups[index] for index in nearest if likeness[index] >= screen.least_likeness)
        found = (
            _pair(same, other, same[0].digest in lasting and other[0].digest in lasting, continuity)
            for other in others
            if other is not same
        )
        for pair in islice(filter(None, found), screen.partners):
            if any(side.passage in changed for side in pair) and not any(plain_clashes(pair)):
                pairs[verdict_key(*pair)] = pair
    return pairs


def _pair(
    claim: Sequence[Statement], other: Sequence[Statement], are_both_lasting: bool, continuity: Continuity
) -> Pair | None:
    """What happens on another branch has no bearing on a claim, and nor have the words that it was read from."""
    routes, tried = continuity.routes, list(product(claim[:TELLINGS_TRIED], other[:TELLINGS_TRIED]))
    if any(one.overlaps(another) for one, another in tried):
        return None
    for one, another in tried:
        is_known = routes and {one.passage, another.passage} <= routes.reachable
        if are_both_lasting or not (routes and is_known) or routes.can_meet(one.passage, another.passage):
            return continuity.meetings.in_order(one, another)
    return None


def after_deaths(continuity: Continuity) -> dict[str, tuple[str, Statement]]:
    """Return, by verdict key, each dead person with a sentence of narration that names them later."""
    routes, standings = continuity.routes, continuity.standings
    if not (routes and standings):
        return {}
    deaths = grouped((change.track.who, change.statement) for change in standings.deaths)
    sentences = sorted(continuity.statements.naming(deaths), key=continuity.meetings.reading_order)

    def later(name: str) -> Iterator[Statement]:
        for sentence in (s for s in sentences if name in s.names and name not in speakers_in(s)):
            is_narrated = f"§{sentence.names.index(name)}" in sentence.narration
            if is_narrated and any(
                routes.leads_to(death.passage, sentence.passage) and death.passage != sentence.passage
                for death in deaths[name]
            ):
                yield sentence

    return {
        acting_key(name, s): (name, s)
        for name in deaths
        for s in islice(later(name), SENTENCES_AFTER_A_DEATH)
    }
