"""Finds whose word a fact is, if only speech tells it."""

from collections.abc import Sequence

from storybible.llm.extract import questions
from storybible.llm.extract.names import Names
from storybible.llm.extract.pieces import Piece
from storybible.llm.questions import Task
from storybible.text.likeness import fragments
from storybible.text.speech import scripted_speaker, speeches

SHOWN_OF_A_SPEECH = 50
LONGEST_LABEL = 120


def speaker_of(statement: str, piece: Piece, quote: range, names: Names) -> Task[str | None]:
    """Return who says it, "" if that cannot be told, or None if the story itself does."""
    prose, (start, end) = piece.passage.prose, piece.span(quote)
    line = prose.rfind("\n", 0, start) + 1
    if (label := scripted_speaker(prose[line : line + LONGEST_LABEL])) and (named := names.within(label)):
        return named[0]
    speech = _speech_behind(statement, prose, line, piece.span(quote), names.within(statement))
    if speech is None:
        return None
    # A small model's guess at an untagged speech is often wrong, so it only chooses among those named beside it.
    paragraph = piece.passage.narration[line : end + len(prose[end:].partition("\n")[0])]
    present = [name for name in names.within(paragraph) if names.is_character(name)]
    if not present:
        return ""
    reply = yield from questions.SPEAKER.ask(f"{speech[:SHOWN_OF_A_SPEECH]}…", passage=piece.text)
    speaker = names.usual(reply.answer) if reply else None
    return speaker if speaker in present else ""


def _speech_behind(
    statement: str, prose: str, line: int, quote: tuple[int, int], named: Sequence[str]
) -> str | None:
    """Return the whole speech that has more of a statement's wording, within its quote, than the narration has."""
    start, end = quote
    wanted = fragments(statement) - fragments(" ".join(named))
    # A speech can open many sentences before the quote, and close after it.
    line_end = prose.find("\n", end)
    spoken = [(a + line, b + line) for a, b in speeches(prose[line : line_end if line_end >= 0 else None])]
    said = {prose[max(a, start) : min(b, end)]: prose[a:b] for a, b in spoken if a < end and start < b}
    narration = prose[start:end]
    for words in said:
        narration = narration.replace(words, " ")
    if not said or len(wanted & fragments(" ".join(said))) <= len(wanted & fragments(narration)):
        return None
    return " ".join(said[max(said, key=lambda words: len(wanted & fragments(words)))].split())
