"""Holds the story against the properties in the author's notes, such as `eyes: grey`."""

from collections.abc import Iterator

from storybible.bible.model import Bible
from storybible.continuity import english
from storybible.continuity.claims import AttributeClaim, of_age, of_colour, stored_claims
from storybible.continuity.heuristics.attributes import claims_in, may_claim
from storybible.continuity.intended import TwoSidedFinding
from storybible.continuity.statements import Statement, Statements
from storybible.findings import kinds
from storybible.findings.model import Quote
from storybible.grouping import grouped
from storybible.story.notes import Note, Property
from storybible.text.normalisation import normalised
from storybible.text.words import words

_PARTS = {"eye": "eyes", "eyes": "eyes", "hair": "hair"}
_OF_A_COLOUR = {"color", "colour"}
_OF_AN_AGE = {"year", "years", "old"}


def against_notes(statements: Statements, bible: Bible) -> Iterator[TwoSidedFinding]:
    """A note gives one value for the whole story, so it is contradicted only if nothing there agrees with it."""
    noted = [
        (note, claim)
        for name, notes in bible.notes.items()
        for note in notes
        for each in (*note.properties, *note.fields)
        for claim in _claims(name, note, each)
    ]
    telling = (*statements.select(may_claim), *statements.with_attributes) if noted else ()
    told = grouped(
        ((claim.about, claim.attribute), claim)
        for statement in telling
        for claim in list(stored_claims(statement)) or claims_in(statement)
    )
    for note, claim in noted:
        others = told.pop((claim.about, claim.attribute), [])
        if others and all(claim.values.isdisjoint(other.values) for other in others):
            yield _finding(note, claim, min((other.statement for other in others), key=lambda s: s.spoken))


def _claims(name: str, note: Note, stated: Property) -> Iterator[AttributeClaim]:
    text = f"{stated.key}: {stated.value}"
    statement = Statement(text, text, (name,), Quote(text, "", note.file, stated.line))
    key = " ".join(word for word in words(stated.key.replace("_", " ")) if word not in _OF_A_COLOUR)
    said = [word for word in words(normalised(stated.value).replace("-", " ")) if word not in _OF_AN_AGE]
    if key == "age" and len(said) == 1 and said[0].isdecimal() and not said[0][4:]:
        yield from of_age(name, int(said[0]), statement)
    elif key in _PARTS:
        yield from of_colour(name, _PARTS[key], [word for word in said if word in english.COLOURS], statement)


def _finding(note: Note, claim: AttributeClaim, told: Statement) -> TwoSidedFinding:
    caveat = " A character is speaking, and may be lying or mistaken." * told.spoken
    finding = kinds.CONFLICT.finding(
        f"The story and your note “{note.title}” disagree about {claim.topic}.{caveat}",
        *told.quote.place,
        subjects=[claim.topic],
        is_doubtful=told.spoken,
        quotes=(claim.statement.quote, told.quote),
    )
    return TwoSidedFinding(finding, (claim.statement.wordings, told.wordings))
