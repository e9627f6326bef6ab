"""Asking generously for what a piece says. Nothing here is believed until it has been checked."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from typing import Annotated

from pydantic import BaseModel, Field

from storybible.reading.extract.asking import Asker
from storybible.reading.extract.pieces import Piece
from storybible.reading.extract.turns import about, answered, asked, briefing
from storybible.text.words import folded

LONGEST_CLAIM = 200
MOST_CLAIMS = 8
MOST_TOKENS = 60 * MOST_CLAIMS

INSTRUCTION = (
    "You keep notes for a story bible: who people are, their age, looks, work and home; their family and other "
    "ties; what places and things are like; the rules of the world; the past; and events that matter. You skip "
    "gestures and small talk. A note is one short, simple sentence with one fact, in the story's language. It "
    "must make sense alone, so it starts with whom or what it is about, and never says he, she, it, they, I or "
    'you. Outside speech, "I" is the narrator and "you" is the player.'
)
# Lines read one at a time seldom say outright who is who.
WHO_IS_WHO = (
    "List who the people in this passage are: each one's work or rank, and whose relative, friend or servant they "
    "are. Write one short sentence for each fact, in the passage's language, and start it with the person's name. "
    'Give only what the passage tells. Reply in JSON: {"facts": [...]}'
)


class Notes(BaseModel):
    """The limits only steer the model, and are no reason to refuse its reply."""

    facts: Annotated[
        list[Annotated[str, Field(json_schema_extra={"maxLength": LONGEST_CLAIM})]],
        Field(json_schema_extra={"maxItems": MOST_CLAIMS}),
    ]


@dataclass(frozen=True)
class Claim:
    """A model's statement, and the numbers of the sentences that it had just been shown."""

    statement: str
    source: range


def lines_question(lines: str, *, is_first: bool) -> str:
    opening = "A new story begins" if is_first else "The story goes on"
    return f"{opening}:\n{lines}\n\nNote every new fact in these lines."


_BRIEFING = briefing(
    INSTRUCTION,
    (
        (question, {"facts": facts})
        for question, facts in {
            lines_question(
                "Yusra, the miller of Quill, looked up and sighed. Her left arm had been scarred in the Salt "
                "War. She was sixty, and it ached in the damp stone mill where she lived.",
                is_first=True,
            ): [
                "Yusra is the miller of Quill.",
                "Yusra's left arm was scarred in the Salt War.",
                "Yusra is sixty.",
                "Yusra lives in the mill.",
                "The mill is damp and built of stone.",
            ],
            lines_question(
                'Her nephew Benno comes in, yawning. "Your husband has drowned," he tells her. As nobody may '
                "go out after dark, she only locks the door, and gives you the key.",
                is_first=False,
            ): [
                "Benno is Yusra's nephew.",
                "Yusra's husband has drowned.",
                "Nobody may go out after dark.",
                "Yusra gives the player the key.",
            ],
            lines_question('"Well?" she says. He shrugs, and sits down.', is_first=False): [],
            lines_question("Odile sonrió. Desde que murió su padre, vivía sola en el faro.", is_first=True): [
                "El padre de Odile murió.",
                "Odile vive sola en el faro.",
            ],
            lines_question(
                "My mother, a weaver, sent me to sea at twelve. I served Captain Orm for ten years, and never "
                "saw him comb his red beard.",
                is_first=True,
            ): [
                "The narrator's mother is a weaver.",
                "The narrator went to sea at twelve.",
                "The narrator served Captain Orm for ten years.",
                "Captain Orm has a red beard.",
            ],
        }.items()
    ),
)


def claims_in(piece: Piece, asker: Asker) -> list[Claim] | None:
    """Return each claim once, or None if the model has answered nothing."""
    replies = list(_replies(piece, asker))
    claims: dict[str, Claim] = {}
    for notes, source in replies:
        for statement in filter(None, (" ".join(fact.split()) for fact in notes.facts)):
            claims.setdefault(folded(statement), Claim(statement, source))
    return list(claims.values()) if replies else None


def _replies(piece: Piece, asker: Asker) -> Iterator[tuple[Notes, range]]:
    """Show the lines in one conversation: the model then knows who "she" is, and cannot skip ahead."""
    turns: list[Mapping[str, str]] = []
    for lines in piece.groups_of_lines():
        text = piece.told(lines) if lines.start else f"{piece.lead_in} {piece.told(lines)}".lstrip()
        question = asked(lines_question(text, is_first=not turns))
        if notes := asker.form([*_BRIEFING, *turns, *question], Notes, MOST_TOKENS):
            turns += [*question, *answered(notes.model_dump())]
            yield notes, lines
    if turns and (notes := asker.form(about(piece.text, WHO_IS_WHO), Notes, MOST_TOKENS)):
        yield notes, range(len(piece.spans))
