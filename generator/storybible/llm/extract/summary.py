"""Asks for one sentence about a text, and checks it like a fact."""

from collections.abc import Sequence

from storybible.llm.extract import questions
from storybible.llm.extract.language import language_of
from storybible.llm.extract.questions import Line
from storybible.llm.extract.quotes import LEAST_COVERAGE
from storybible.llm.questions import Form, Task
from storybible.story.model import Passage
from storybible.text.likeness import fragments

# A chapter's line is made from no more of its pieces than this, spread evenly through it.
MOST_LINES = 24


def checked_line(question: Form[Line], text: str, *fields: str) -> Task[str | None]:
    reply = yield from question.ask(*fields, passage=text)
    return (yield from checked(reply.sentence, text)) if reply else None


def checked(line: str, text: str) -> Task[str | None]:
    """Return a line as a sentence, or None if it ran on or the text does not bear it out."""
    line = " ".join(line.split())
    wording = fragments(line)
    if not wording or len(line) >= questions.LONGEST_NOTE - 1:
        return None
    if len(wording & fragments(text)) < LEAST_COVERAGE * len(wording):
        return None
    line = f"{line}." if line[-1].isalnum() else line
    return line if (yield from questions.TRUTH.ask(line, passage=text)) else None


def chapter_summary(passage: Passage, lines: Sequence[str]) -> Task[str | None]:
    """Sum up a passage from its pieces' checked summaries, which spares a second reading."""
    if not lines[1:] or not (language := (yield from language_of(passage))):
        return None
    return (
        yield from checked_line(questions.SUMMARY, " ".join(lines[:: -(-len(lines) // MOST_LINES)]), language)
    )
