"""Asking what language a passage is in, so that its facts are written in the same."""

from pydantic import BaseModel

from storybible.llm.extract.asking import Asker
from storybible.llm.extract.attributes import MOST_TOKENS, Short
from storybible.llm.extract.pieces import Piece
from storybible.llm.extract.turns import about, asked
from storybible.llm.ollama.replies import FormT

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
