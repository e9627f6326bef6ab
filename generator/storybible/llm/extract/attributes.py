"""Asking for a fact's attribute and value, so that no program has to parse its statement again."""

from typing import Annotated, Literal

from pydantic import BaseModel, Field

from storybible.llm.extract.asking import Asker
from storybible.llm.extract.checking import bears_out, surely_says
from storybible.llm.extract.turns import asked, briefing
from storybible.text.words import folded

LONGEST_VALUE = 50
MOST_TOKENS = 80
Short = Annotated[str, Field(json_schema_extra={"maxLength": LONGEST_VALUE})]


class Detail(BaseModel):
    attribute: Literal["age", "job", "home", "birthplace", "eyes", "hair", "other"]
    value: Short


class Bond(BaseModel):
    """`who` is the `role` of `of`."""

    who: Short
    role: Short
    of: Short


_SAID_PLAINLY = {
    "age": "{} is {} years old.",
    "job": "{} works as {}.",
    "home": "{} lives in {}.",
    "birthplace": "{} was born in {}.",
    "eyes": "{} has {} eyes.",
    "hair": "{} has {} hair.",
}
_DETAILS = briefing(
    "Say which attribute of a person a note gives: age, job, home, birthplace, eyes, hair or other. Copy its "
    "value from the note. For other, leave the value empty.",
    [
        ("Yusra is sixty years old.", {"attribute": "age", "value": "sixty"}),
        ("Orm is the only smith in Quill.", {"attribute": "job", "value": "smith"}),
        ("Odile is afraid of dogs.", {"attribute": "other", "value": ""}),
        ("Benno has been a ship's cook for ten years.", {"attribute": "job", "value": "ship's cook"}),
    ],
)
_BONDS = briefing(
    "Say who is what to whom. Copy the names from the note, and give the role as one English noun.",
    [
        ("Benno is Yusra's nephew.", {"who": "Benno", "role": "nephew", "of": "Yusra"}),
        ("The narrator's mother is Odile.", {"who": "Odile", "role": "mother", "of": "The narrator"}),
        ("Benno served Captain Orm.", {"who": "Benno", "role": "servant", "of": "Captain Orm"}),
    ],
)


def detail_in(statement: str, asker: Asker) -> Detail | None:
    """A value that is not in the statement's own words is not believed."""
    detail = asker.form([*_DETAILS, *asked(statement)], Detail, MOST_TOKENS)
    return detail if detail and detail.attribute != "other" and is_in(detail.value, statement) else None


def has_detail(subject: str, detail: Detail, statement: str, asker: Asker) -> bool | None:
    return bears_out(statement, _SAID_PLAINLY[detail.attribute].format(subject, detail.value), asker)


def bond_in(statement: str, asker: Asker) -> Bond | None:
    bond = asker.form([*_BONDS, *asked(statement)], Bond, MOST_TOKENS)
    is_sound = bond and is_in(bond.who, statement) and is_in(bond.of, statement)
    return bond if bond and is_sound and folded(bond.who) != folded(bond.of) else None


def has_bond(bond: Bond, statement: str, asker: Asker) -> bool | None:
    return surely_says(statement, f"{bond.who} is the {bond.role} of {bond.of}.", asker)


def dies(subject: str, statement: str, asker: Asker) -> bool | None:
    return surely_says(statement, f"{subject} is dead.", asker)


def is_in(part: str, statement: str) -> bool:
    return bool(folded(part).strip()) and folded(part) in folded(statement)
