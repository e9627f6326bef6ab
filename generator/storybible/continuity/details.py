"""The details beside a character's name: age, work, looks and family, each with its quote."""

from collections.abc import Iterator
from typing import NamedTuple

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
    """Extracted attributes take precedence, and the heuristics fill the gaps. Dialogue is ignored, as hearsay."""
    found: dict[tuple[str, str, str], CharacterDetail] = {}
    for statement in (*statements.with_attributes, *statements.select(may_claim)):
        fact = statement.fact
        if statement.spoken or (fact and not (fact.is_trusted and fact.type.is_lasting)):
            continue
        for who, label, value in _details(statement):
            # "Older brother" and "Brother" are the same row.
            kind = label.casefold().replace(" of", "-of").split()[-1]
            key = who, kind, normalised(value).split(" year")[0]
            found.setdefault(key, CharacterDetail(label, value, statement))
    order = list(LABELS.values())
    ranked = sorted(found.items(), key=lambda item: [*order, item[1].label].index(item[1].label))
    return grouped((who, detail) for (who, _, _), detail in ranked)


def _details(statement: Statement) -> Iterator[tuple[str, str, str]]:
    fact = statement.fact
    if fact and fact.subject and fact.attribute and fact.value:
        told = [(fact.subject, fact.attribute, fact.value)]
    else:
        told = [claim.profile_row for claim in claims_in(statement) if claim.profile_row]
    for who, attribute, value in told:
        if attribute in LABELS:
            yield who, LABELS[attribute], value
        elif attribute.endswith(" of"):
            yield who, capitalised(attribute), value
            yield value, capitalised(attribute.removesuffix(" of")), who
