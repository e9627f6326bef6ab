"""The details beside a character's name: age, work, looks and family, each with its quote."""

from collections.abc import Iterator
from typing import NamedTuple

from storybible.continuity.claims import stored_claims
from storybible.continuity.heuristics.attributes import claims_in, may_claim
from storybible.continuity.statements import Statement, Statements
from storybible.grouping import grouped
from storybible.text.normalisation import normalised
from storybible.wording import capitalised

LABELS = {
    "job": "Work",
    "age": "Age",
    "home": "Home",
    "birthplace": "Born in",
    "eyes": "Eyes",
    "hair": "Hair",
}


class CharacterDetail(NamedTuple):
    label: str
    value: str
    statement: Statement


def details_by_name(statements: Statements) -> dict[str, list[CharacterDetail]]:
    """Extracted attributes take precedence, and the heuristics fill the gaps. Dialogue is ignored, as hearsay.

    A row has a second value only if the two clash, so that it is either a finding or a change that is told.
    """
    found: dict[tuple[str, str, str], CharacterDetail] = {}
    shown: dict[tuple[str, str], list[frozenset[str]]] = {}
    for statement in (*statements.with_attributes, *statements.select(may_claim)):
        fact = statement.fact
        if statement.spoken or (fact and not (fact.is_trusted and fact.type.is_lasting)):
            continue
        for who, label, value, compared in _details(statement):
            if label in LABELS.values():
                earlier = shown.setdefault((who, label), [])
                if not all(compared and each and compared.isdisjoint(each) for each in earlier):
                    continue
                earlier.append(compared)
            # "Older brother" and "Brother" are the same row.
            kind = label.casefold().replace(" of", "-of").split()[-1]
            found.setdefault((who, kind, normalised(value)), CharacterDetail(label, value, statement))
    order = list(LABELS.values())
    ranked = sorted(found.items(), key=lambda item: [*order, item[1].label].index(item[1].label))
    return grouped((who, detail) for (who, _, _), detail in ranked)


def _details(statement: Statement) -> Iterator[tuple[str, str, str, frozenset[str]]]:
    """Yield a name, a label, a value, and what the checks compare it as, which is nothing if they cannot."""
    fact = statement.fact
    if fact and fact.subject and fact.attribute and fact.value:
        compared = next((claim.values for claim in stored_claims(statement)), frozenset())
        told = [(fact.subject, fact.attribute, fact.value, compared)]
    else:
        told = [(*claim.profile_row, claim.values) for claim in claims_in(statement) if claim.profile_row]
    for who, attribute, value, compared in told:
        if attribute in LABELS:
            yield who, LABELS[attribute], value, compared
        elif attribute.endswith(" of"):
            yield who, capitalised(attribute), value, compared
            yield value, capitalised(attribute.removesuffix(" of")), who, compared
