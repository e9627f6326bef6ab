"""Asking what language a passage is in, so that its facts are written in the same."""

from pydantic import BaseModel

from storybible.llm.replies import FormT
from storybible.reading.extract.asking import Asker
from storybible.reading.extract.attributes import MOST_TOKENS, Short
from storybible.reading.extract.pieces import Piece
from storybible.reading.extract.turns import about, asked

# The language of the questions and their examples.
ENGLISH = "English"
MOST_TRANSLATED_TOKENS = 600


class Language(BaseModel):
    language: Short


def language_of(piece: Piece, asker: Asker) -> str:
    question = 'Name the language of this passage, in English. Reply in JSON: {"language": ...}'
    reply = asker.form(about(piece.told(next(piece.groups_of_lines())), question), Language, MOST_TOKENS)
    name = reply.language.strip(" .").title() if reply else ""
    return name if name and ENGLISH not in name else ENGLISH


def translated(example: FormT, language: str, asker: Asker) -> FormT | None:
    question = f"{example.model_dump_json()}\n\nTranslate the values into {language}. Keep the JSON keys."
    return asker.form(asked(question), type(example), MOST_TRANSLATED_TOKENS)
