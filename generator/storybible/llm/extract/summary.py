"""Asking for a passage in one line."""

from collections.abc import Sequence
from typing import Annotated

from pydantic import BaseModel, Field

from storybible.llm.extract.asking import Asker
from storybible.llm.extract.checking import bears_out
from storybible.llm.extract.turns import about

LONGEST_LINE = 240
MOST_TOKENS = 120
# A chapter's line is made from no more of its pieces' lines than this, spread evenly through it.
MOST_LINES_JOINED = 30


class Line(BaseModel):
    sentence: Annotated[str, Field(json_schema_extra={"maxLength": LONGEST_LINE})]


def sentence_on(text: str, question: str, asker: Asker, shape: str = "...") -> str:
    """Ask for one sentence about a text. It is empty if none came, or if it ran on."""
    reply = asker.form(about(text, f'{question} Reply in JSON: {{"sentence": {shape}}}'), Line, MOST_TOKENS)
    line = " ".join(reply.sentence.split()) if reply and len(reply.sentence) < LONGEST_LINE else ""
    return f"{line}." if line[-1:].isalnum() else line


def checked_sentence_on(text: str, question: str, asker: Asker) -> str | None:
    line = sentence_on(text, question, asker)
    return line if line and bears_out(text, line, asker) else None


def summary_of(text: str, language: str, asker: Asker) -> str | None:
    question = f"Sum up this passage in one {language} sentence of at most 12 words."
    return checked_sentence_on(text, question, asker)


def summary_of_all(lines: Sequence[str], language: str, asker: Asker) -> str | None:
    if len(lines) < 2:
        return next(iter(lines), None)
    return summary_of(" ".join(lines[:: -(-len(lines) // MOST_LINES_JOINED)]), language, asker)
