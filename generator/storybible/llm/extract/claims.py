"""Asking generously for what a piece says. Nothing here is believed until it has been checked."""

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass
from typing import Annotated

from pydantic import BaseModel, Field

from storybible.llm.extract.asking import Asker
from storybible.llm.extract.language import ENGLISH, translated
from storybible.llm.extract.pieces import Piece
from storybible.llm.extract.summary import sentence_on
from storybible.llm.extract.turns import answered, asked, briefing
from storybible.llm.ollama.client import Messages
from storybible.text.words import folded, words

LONGEST_CLAIM = 200
MOST_CLAIMS = 8
MOST_TOKENS = 60 * MOST_CLAIMS

INSTRUCTION = (
    "You keep notes for a story bible: who people are, their age, looks, work and home; their family and other "
    "ties; what places and things are like; the rules of the world; the past; and events that matter. You skip "
    "gestures and small talk. A note is one short, simple sentence with one fact, in {language}. It must make "
    "sense alone, so it says who is meant, never he, she, it, they, I or you. Outside speech, "
    '"I" is the narrator and "you" is the player.'
)


class Notes(BaseModel):
    """The limits only steer the model, and are no reason to refuse its reply."""

    facts: Annotated[
        list[Annotated[str, Field(json_schema_extra={"maxLength": LONGEST_CLAIM})]],
        Field(json_schema_extra={"maxItems": MOST_CLAIMS}),
    ]


class Example(BaseModel):
    lines: str
    facts: list[str]


@dataclass(frozen=True)
class Claim:
    """A model's statement, and the numbers of the sentences that it had just been shown."""

    statement: str
    source: range


_OPENING = Example(
    lines="Yusra, the miller of Quill, looked up and sighed. Her left arm had been scarred in the Salt War. "
    "She was sixty, and it ached in the damp stone mill where she lived.",
    facts=[
        "Yusra is the miller of Quill.",
        "Yusra's left arm was scarred in the Salt War.",
        "Yusra is sixty.",
        "Yusra lives in the mill.",
        "The mill is damp and built of stone.",
    ],
)
_SEQUEL = Example(
    lines='Her nephew Benno came in, yawning. "Your husband has drowned," he said. As nobody may go out '
    "after dark, she only locked the door, and gave him the key.",
    facts=[
        "Benno is Yusra's nephew.",
        "Yusra's husband has drowned.",
        "Nobody may go out after dark.",
        "Yusra gives Benno the key.",
    ],
)
_GAME = Example(
    lines='You nod, and follow Odile into the vault. "I was a guard here once," she tells you. Your brother '
    "pockets the ruby, and hands you his lamp.",
    facts=[
        "Odile was once a guard at the vault.",
        "The player's brother takes the ruby.",
        "The player's brother gives the player a lamp.",
    ],
)
_MEMOIR = Example(
    lines="My mother, a weaver, sent me to sea at twelve. I served Captain Orm for ten years, and never saw "
    "him comb his red beard.",
    facts=[
        "The narrator's mother is a weaver.",
        "The narrator went to sea at twelve.",
        "The narrator served Captain Orm for ten years.",
        "Captain Orm has a red beard.",
    ],
)


def claims_in(piece: Piece, newcomers: Iterable[str], language: str, asker: Asker) -> list[Claim] | None:
    """Return each claim once, or None if the model has answered nothing."""
    replies = list(_notes(piece, language, asker))
    if not replies:
        return None
    # Lines read a few at a time seldom say outright who someone is.
    noted = [set(words(statement)) for statements, _ in replies for statement in statements]
    introductions = [_introduction(name, piece, language, asker) for name in newcomers]
    introductions = [line for line in introductions if not _only_joins(line, noted)]
    claims: dict[str, Claim] = {}
    for statements, source in (*replies, (introductions, range(len(piece.spans)))):
        for statement in filter(None, (" ".join(statement.split()) for statement in statements)):
            claims.setdefault(folded(statement), Claim(statement, source))
    return list(claims.values())


def _notes(piece: Piece, language: str, asker: Asker) -> Iterator[tuple[list[str], range]]:
    """Show the lines in one conversation: the model then knows who "she" is, and cannot skip ahead."""
    opening = _briefing(language, asker)
    turns: list[Mapping[str, str]] = []
    for lines in piece.groups_of_lines():
        text = piece.told(lines) if lines.start else f"{piece.lead_in} {piece.told(lines)}".lstrip()
        question = asked(_question(text, language, is_first=not turns))
        if notes := asker.form([*opening, *turns, *question], Notes, MOST_TOKENS):
            turns += [*question, *answered(notes.model_dump())]
            yield notes.facts, lines


def _briefing(language: str, asker: Asker) -> Messages:
    """A small model writes in the language of its examples, whatever it is told, so it translates them first."""
    examples = [_OPENING, _SEQUEL, _GAME, _MEMOIR]
    if language != ENGLISH:
        # Some scripts take so many tokens that all four would crowd out the story.
        examples = list(filter(None, (translated(e, language, asker) for e in (_OPENING, _MEMOIR))))
    return briefing(
        INSTRUCTION.format(language=language),
        ((_question(e.lines, language, is_first=e is not _SEQUEL), {"facts": e.facts}) for e in examples),
    )


def _question(lines: str, language: str, *, is_first: bool) -> str:
    opening = "A new story begins" if is_first else "The story goes on"
    ending = "" if language == ENGLISH else f", in {language}"
    return f"{opening}:\n{lines}\n\nNote every fact in these lines{ending}."


def _only_joins(line: str, notes: list[set[str]]) -> bool:
    """Tell whether a line is just several whole notes, and a word to join them."""
    said = set(words(line))
    joined = [note for note in notes if note < said]
    return len(joined) > 1 and len(said.difference(*joined)) <= 1


def _introduction(name: str, piece: Piece, language: str, asker: Asker) -> str:
    question = (
        f"Who is {name}? Give only their work, or whose relative or friend they are, in one {language} "
        "sentence of at most 10 words."
    )
    start = f"{name} is" if language == ENGLISH else name
    return sentence_on(piece.text, question, asker, f'"{start} ..."')
