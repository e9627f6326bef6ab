"""Asks generously for what a piece says. Nothing here is believed until it has been checked."""

from functools import cache
from typing import Annotated

from pydantic import ConfigDict, Field, create_model

from storybible.llm.extract import questions
from storybible.llm.extract.language import ENGLISH
from storybible.llm.extract.pieces import Piece
from storybible.llm.extract.questions import Note, Notes
from storybible.llm.questions import Form, Task
from storybible.text.lexicon import DETERMINERS
from storybible.text.words import words

# A small model retells a scene until it is stopped, so the limit sets the cost.
FEWEST_NOTES, BYTES_FOR_A_NOTE = 4, 90
_PROMPT_WORDS = frozenset(
    words(" ".join((questions.NOTES_INSTRUCTION, *(example.passage for example in questions.NOTES_EXAMPLES))))
)


def notes_on(piece: Piece, language: str) -> Task[Notes | None]:
    examples, ending = list(questions.NOTES_EXAMPLES), ""
    if language != ENGLISH:
        # A small model writes in the language of its examples, whatever it is told.
        translated = yield from questions.TRANSLATION.ask(examples[0].model_dump_json(), language)
        if translated is None:
            return None
        examples, ending = [translated], f", in {language}"
    most = FEWEST_NOTES + len(piece.text.encode()) // BYTES_FOR_A_NOTE
    question = Form(
        instruction=questions.NOTES_INSTRUCTION,
        wording=questions.NOTES_WORDING,
        examples={
            questions.NOTES_WORDING.format(e.passage, ending): e.model_dump(exclude={"passage"})
            for e in examples
        },
        form=_form(most),
        max_tokens=(most + 1) * questions.TOKENS_FOR_A_NOTE,
    )
    reply = yield from question.ask(piece.text, ending)
    if reply is None:
        return None
    notes = (" ".join(note.split()) for note in reply.facts)
    worded = {tuple(words(note)): note for note in notes if note}
    return Notes(facts=list(worded.values()), summary=reply.summary)


def echoes_prompt(note: str, piece: Piece) -> bool:
    """Whether a note is about something that only our prompt has, such as "the passage" or an example's key."""
    first, second, *_ = *words(note), "", ""
    return first in DETERMINERS and second in _PROMPT_WORDS and second not in words(piece.text)


@cache
def _form(most: int) -> type[Notes]:
    """The schema has a summary, as the examples do. Denied it, a model goes on listing until it is stopped."""
    facts = Annotated[list[Note], Field(json_schema_extra={"maxItems": most})]
    # A server may ignore the schema, and a reply without its summary is still of use.
    config = ConfigDict(json_schema_extra={"required": ["facts", "summary"]})
    return create_model("Notes", __base__=Notes, __config__=config, facts=(facts, ...), summary=(Note, ""))
