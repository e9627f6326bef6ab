"""Claims: statements reduced to a subject, an attribute and values, so that a program can compare them."""

from collections.abc import Iterator
from dataclasses import dataclass

from storybible.continuity import english
from storybible.continuity.english import stem_set
from storybible.continuity.statements import Statement
from storybible.text.lexicon import RELATIONS
from storybible.text.normalisation import normalised
from storybible.text.words import words
from storybible.wording import with_article

# A birthday between two scenes needs no explaining.
AGE_SLACK = 1
AGE, BIRTH_YEAR = "age", "birth year"


@dataclass(frozen=True)
class AttributeClaim:
    """Two claims clash if they share `about` and `attribute`, and none of their `values`.

    Attributes:
        topic: Completes "These lines disagree about ...".
        changed_by: If the value can change, the stems that a sentence telling of the change would have.
        ages: The passing of years can change it too.
        is_steady: It changes so rarely that a mere "now" or "again" does not explain a difference.
        profile_row: The name, attribute and value for display, if it belongs among a character's details.
    """

    about: tuple[str, ...]
    attribute: str
    values: frozenset[str]
    topic: str
    statement: Statement
    changed_by: frozenset[str] = frozenset()
    is_steady: bool = False
    profile_row: tuple[str, str, str] | None = None
    ages: bool = False


def one(value: object) -> frozenset[str]:
    return frozenset({str(value)})


def stored_claims(statement: Statement) -> Iterator[AttributeClaim]:
    """Yield the claims that follow from a fact's extracted attribute and value."""
    fact = statement.fact
    if not (fact and fact.subject and fact.attribute and fact.value):
        return
    who, said = fact.subject, words(normalised(fact.value))
    numbers = [word for word in said if word.isdigit()]
    roles = [word for word in words(fact.attribute) if word != "of"]
    if fact.attribute == "age" and len(numbers) == 1 and {*said} <= {*numbers, "year", "years", "old"}:
        yield from of_age(who, int(numbers[0]), statement)
    elif fact.attribute in ("eyes", "hair"):
        shades = [word for word in said if word in english.COLOURS]
        yield from of_colour(who, fact.attribute, shades, statement)
    elif fact.attribute == "birthplace" and (places := [n for n in statement.names if n != who]):
        yield of_birthplace(who, places, statement)
    elif fact.related and roles and roles[-1] in RELATIONS and english.PLAIN_KIN.issuperset(roles[:-1]):
        yield from of_kinship(who, roles[-1], fact.related, statement)


def of_age(who: str, age: int, statement: Statement) -> Iterator[AttributeClaim]:
    """An age in a known year also implies a birth year, which cannot change."""
    ages = frozenset(str(age + n) for n in range(AGE_SLACK + 1))
    topic, row = f"{who}'s age", (who, AGE, str(age))
    yield AttributeClaim(
        (who,), AGE, ages, topic, statement, stem_set("birthday"), profile_row=row, ages=True
    )
    if statement.year is not None:
        yield of_birth_year(who, (statement.year - age - 1, statement.year - age), statement)


def of_birth_year(who: str, years: tuple[int, ...], statement: Statement) -> AttributeClaim:
    return AttributeClaim((who,), BIRTH_YEAR, frozenset(map(str, years)), f"when {who} was born", statement)


def of_colour(who: str, part: str, shades: list[str], statement: Statement) -> Iterator[AttributeClaim]:
    shades = shades[1:] if shades[1:] and shades[0] == "dark" else shades
    # Anyone's eyes may be red from weeping, or dark with anger.
    if shades and (part != "eyes" or {"red", "dark", "pink", "white"}.isdisjoint(shades)):
        colours = frozenset().union(*(english.COLOURS[shade] for shade in shades))
        changed_by = stem_set(part)
        topic = f"the colour of {who}'s {part}"
        row = who, part, " ".join(shades)
        yield AttributeClaim(
            (who,), part, colours, topic, statement, changed_by, part == "eyes", row, ages=part != "eyes"
        )


def of_birthplace(who: str, places: list[str], statement: Statement) -> AttributeClaim:
    topic, row = f"where {who} was born", (who, "birthplace", places[0])
    return AttributeClaim((who,), "birthplace", frozenset(places), topic, statement, profile_row=row)


def of_kinship(who: str, relation: str, other: str, statement: Statement) -> Iterator[AttributeClaim]:
    """`who` is the `relation` of `other`. The pair is sorted, so that either direction gives the same claim."""
    first, second = sorted((who, other))
    tie = RELATIONS[relation][who != first]
    ties = frozenset({"cousin", "spouse"}) if tie == "cousin" else one(tie)
    topic, row = f"how {first} and {second} are related", (who, f"{relation} of", other)
    yield AttributeClaim((first, second), "relation", ties, topic, statement, profile_row=row)
    if relation in ("father", "mother"):
        yield AttributeClaim((other,), relation, one(who), f"who {other}'s {relation} is", statement)
    if relation in ("brother", "sister", "son", "daughter"):
        yield of_having(other, relation, True, statement)


def of_having(who: str, what: str, has: bool, statement: Statement) -> AttributeClaim:
    changed_by = stem_set(f"born birth baby adopted {what}")
    return AttributeClaim(
        (who,), f"any {what}", one(has), f"whether {who} has {with_article(what)}", statement, changed_by
    )
