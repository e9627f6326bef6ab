"""Asking for a passage in one line."""

from collections.abc import Sequence
from typing import Annotated

from pydantic import BaseModel, Field

from storybible.reading.extract.asking import Asker
from storybible.reading.extract.checking import bears_out
from storybible.reading.extract.turns import about

LONGEST_LINE = 240
MOST_TOKENS = 120
# A chapter's line is made from no more of its pieces' lines than this, spread evenly through it.
MOST_LINES_JOINED = 30
QUESTION = "Sum up this passage in one sentence of at most 20 words, in its own language."


class Line(BaseModel):
    sentence: Annotated[str, Field(json_schema_extra={"maxLength": LONGEST_LINE})]


def one_line(text: str, question: str, asker: Asker) -> str | None:
    """Ask for one sentence about a text, and return it if the text bears it out."""
    reply = asker.form(about(text, f'{question} Reply in JSON: {{"sentence": ...}}'), Line, MOST_TOKENS)
    line = " ".join(reply.sentence.split()) if reply and len(reply.sentence) < LONGEST_LINE else ""
    return line if line and bears_out(text, line, asker) else None


def summary_of(text: str, asker: Asker) -> str | None:
    return one_line(text, QUESTION, asker)


def summary_of_all(lines: Sequence[str], asker: Asker) -> str | None:
    if len(lines) < 2:
        return next(iter(lines), None)
    return summary_of(" ".join(lines[:: -(-len(lines) // MOST_LINES_JOINED)]), asker)
