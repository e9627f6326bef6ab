"""Finds whose word a fact is, if only speech tells it."""

from storybible.llm.extract.names import Names
from storybible.llm.extract.pieces import Piece
from storybible.text.likeness import fragments
from storybible.text.words import without_spans


def speaker_of(statement: str, piece: Piece, quote: range, names: Names) -> str | None:
    """Return who says it, "" if that is not known, or None if the story itself does."""
    prose, (start, end) = piece.passage.prose, piece.span(quote)
    wanted = fragments(statement) - fragments(" ".join(names.within(statement)))
    said = {
        (max(first, start), min(last, end)): line
        for line in names.scenes.utterances_in(piece.passage.name)
        for first, last in line.parts
        if first < end and start < last
    }
    if not said:
        return None
    spoken = {span: wanted & fragments(prose[slice(*span)]) for span in said}
    narration = without_spans(prose[start:end], ((first - start, last - start) for first, last in said))
    line = said[max(spoken, key=lambda span: len(spoken[span]))]
    # All of a scripted line is speech. Otherwise the statement comes from whichever has more of its wording.
    if line.turn and len(set[str]().union(*spoken.values())) <= len(wanted & fragments(narration)):
        return None
    return line.speaker or ""
