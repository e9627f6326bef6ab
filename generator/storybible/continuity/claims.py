"""What a statement claims, in a form that a program can compare: whose what is what."""

from collections.abc import Iterator
from dataclasses import dataclass

from storybible.continuity import english
from storybible.continuity.english import TIME_WORDS, stem_set
from storybible.continuity.statements import Statement
from storybible.text.lexicon import RELATIONS
from storybible.text.normalising import normalised
from storybible.text.words import words

# A birthday between two scenes needs no explaining.
AGE_SLACK = 1
AGE, BIRTH_YEAR = "age", "birth year"


@dataclass(frozen=True)
class Claim:
    """Two claims clash if they share `about` and `attribute`, and none of their `values`.

    Attributes:
        topic: Completes "The story disagrees about ...".
        changed_by: If it can change in the course of a story, the stems that a sentence saying so would hold.
        is_steady: It changes so rarely that a passing "now" or "again" explains nothing.
        plainly: Whose, which attribute and what value, in the story's words, if it would go in a profile.
    """

    about: tuple[str, ...]
    attribute: str
    values: frozenset[str]
    topic: str
    statement: Statement
    changed_by: frozenset[str] = frozenset()
    is_steady: bool = False
    plainly: tuple[str, str, str] | None = None


def one(value: object) -> frozenset[str]:
    return frozenset({str(value)})


def stored_claims(statement: Statement) -> Iterator[Claim]:
    """Yield what follows from the attribute and value that a model gave a fact."""
    fact = statement.fact
    if not (fact and fact.subject and fact.attribute and fact.value):
        return
    who, said = fact.subject, words(normalised(fact.value))
    numbers = [word for word in said if word.isdigit()]
    roles = [word for word in words(fact.attribute) if word != "of"]
    if fact.attribute == "age" and len(numbers) == 1 and {*said} <= {*numbers, "year", "years", "old"}:
        yield from of_age(who, int(numbers[0]), statement)
    elif fact.attribute in ("eyes", "hair"):
        yield from of_colour(
            who, fact.attribute, [word for word in said if word in english.COLOURS], statement
        )
    elif fact.attribute == "birthplace" and (places := [n for n in statement.names if n != who]):
        yield of_birthplace(who, places, statement)
    elif fact.related and roles and roles[-1] in RELATIONS and english.PLAIN_KIN.issuperset(roles[:-1]):
        yield from of_kinship(who, roles[-1], fact.related, statement)


def of_age(who: str, age: int, statement: Statement) -> Iterator[Claim]:
    """An age in a known year also says when someone was born, and that never changes."""
    ages = frozenset(str(age + n) for n in range(AGE_SLACK + 1))
    yield Claim(
        (who,), AGE, ages, f"{who}'s age", statement, stem_set(TIME_WORDS), plainly=(who, AGE, str(age))
    )
    if statement.year is not None:
        yield of_birth_year(who, (statement.year - age - 1, statement.year - age), statement)


def of_birth_year(who: str, years: tuple[int, ...], statement: Statement) -> Claim:
    return Claim((who,), BIRTH_YEAR, frozenset(map(str, years)), f"when {who} was born", statement)


def of_colour(who: str, part: str, shades: list[str], statement: Statement) -> Iterator[Claim]:
    shades = shades[1:] if shades[1:] and shades[0] == "dark" else shades
    # Anyone's eyes may be red from weeping, or dark with anger.
    if shades and (part != "eyes" or {"red", "dark", "pink", "white"}.isdisjoint(shades)):
        colours = frozenset().union(*(english.COLOURS[shade] for shade in shades))
        changed_by = stem_set(part if part == "eyes" else f"{part} {TIME_WORDS}")
        topic = f"the colour of {who}'s {part}"
        yield Claim(
            (who,),
            part,
            colours,
            topic,
            statement,
            changed_by,
            is_steady=part == "eyes",
            plainly=(who, part, " ".join(shades)),
        )


def of_birthplace(who: str, places: list[str], statement: Statement) -> Claim:
    return Claim(
        (who,),
        "birthplace",
        frozenset(places),
        f"where {who} was born",
        statement,
        plainly=(who, "birthplace", places[0]),
    )


def of_kinship(who: str, relation: str, other: str, statement: Statement) -> Iterator[Claim]:
    """`who` is the `relation` of `other`. That says something of both, whichever side it is told from."""
    first, second = sorted((who, other))
    tie = RELATIONS[relation][who != first]
    ties = frozenset({"cousin", "spouse"}) if tie == "cousin" else one(tie)
    yield Claim(
        (first, second),
        "relation",
        ties,
        f"how {first} and {second} are related",
        statement,
        plainly=(who, f"{relation} of", other),
    )
    if relation in ("father", "mother"):
        yield Claim((other,), relation, one(who), f"who {other}'s {relation} is", statement)
    if relation in ("brother", "sister", "son", "daughter"):
        yield of_having(other, relation, True, statement)


def of_having(who: str, what: str, has: bool, statement: Statement) -> Claim:
    changed_by = stem_set(f"born birth baby adopted {what}")
    return Claim((who,), f"any {what}", one(has), f"whether {who} has a {what}", statement, changed_by)
