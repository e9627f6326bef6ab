"""Asking whom a statement is about, what they are, and whose word it is."""

from collections.abc import Sequence

from pydantic import BaseModel

from storybible.bible.cast import NARRATOR, PLAYER, name_key
from storybible.bible.model import Bible, Entity
from storybible.llm.extract.asking import Asker
from storybible.llm.extract.attributes import MOST_TOKENS, Short, is_in
from storybible.llm.extract.pieces import Piece
from storybible.llm.extract.turns import about, asked, briefing
from storybible.names.mentions import MentionFinder
from storybible.names.model import Kind
from storybible.text.lexicon import PRONOUNS
from storybible.text.likeness import fragments
from storybible.text.speech import scripted_speaker, speeches

UNCLEAR = "?"
KINDS = {"person": Kind.CHARACTER, "location": Kind.PLACE, "thing": Kind.THING}
SHOWN_OF_A_SPEECH = 120
SENTENCES_BEFORE_A_SPEECH = 6
_TELLERS = {NARRATOR: NARRATOR, "I": NARRATOR, PLAYER: PLAYER, "You": PLAYER}


class Subject(BaseModel):
    about: Short


class Speaker(BaseModel):
    speaker: Short


_SUBJECTS = briefing(
    "Say which person, place or thing a note is about, in the note's own words. A part of the body, a feeling "
    "or a possession belongs to its owner, but a relative is another person. Leave it empty for a note about "
    f"nobody in particular, and answer {UNCLEAR} if the note does not say who is meant.",
    [
        (note, {"about": subject})
        for note, subject in {
            "Yusra's left arm is scarred.": "Yusra",
            "The old mill is damp.": "The old mill",
            "Odile's mother's eyes are green.": "Odile's mother",
            "Nobody may go out after dark.": "",
            "They are going to sell it.": UNCLEAR,
            "The speaker shows Odile the way.": UNCLEAR,
            "The sacks hold flour for Quill.": "The sacks",
            "When the war ended, Benno came home.": "Benno",
        }.items()
    ],
)


class Names:
    """The story's names, as found without a model and corrected in the canon file. Threads may share it."""

    def __init__(self, bible: Bible) -> None:
        # The model is asked about the doubtful names too, and its answer settles them.
        doubtful = (Entity(c.name, c.kind, passages=c.passages) for c in bible.candidates)
        entities = [*bible.entities.values(), *doubtful]
        self._first_passages = {e.name: e.passages[0] for e in entities if e.passages}
        spellings = {spelling: e.name for e in entities for spelling in (*e.aliases, e.name)}
        self._by_key = {name_key(spelling): name for spelling, name in (_TELLERS | spellings).items()}
        self._finder = MentionFinder(spellings)
        self._openers = MentionFinder({NARRATOR: NARRATOR, PLAYER: PLAYER} | spellings)

    def within(self, text: str) -> list[str]:
        return list(dict.fromkeys(mention.name for mention in self._finder.find(text)))

    def is_met_before(self, name: str, passage: str) -> bool:
        return self._first_passages.get(name, passage) != passage

    def opening(self, statement: str) -> str | None:
        """Return the name that a statement starts with, unless more is joined to it, as in "Maren's brother"."""
        for mention in self._openers.find(statement)[:1]:
            if mention.start == 0 and statement.startswith(" ", mention.end):
                return mention.name
        return None

    def as_spelt_in(self, statement: str, name: str) -> str:
        """A model doubts that "Maren Holt" is meant by a statement about "Maren"."""
        return next(
            (statement[m.start : m.end] for m in self._finder.find(statement) if m.name == name), name
        )

    def usual(self, spelling: str) -> str:
        return self._by_key.get(name_key(spelling), spelling.strip(" ."))


def subject_of(statement: str, names: Names, asker: Asker) -> str | None:
    """Return the subject, "" for the world at large, or `UNCLEAR`."""
    if name := names.opening(statement):
        return name
    reply = asker.form([*_SUBJECTS, *asked(statement)], Subject, MOST_TOKENS)
    if reply is None:
        return None
    if reply.about.strip() == UNCLEAR or is_a_pronoun(reply.about):
        return UNCLEAR
    return names.usual(reply.about) if is_in(reply.about, statement) else ""


def is_a_pronoun(words: str) -> bool:
    """Spot "she" and "it", which say nothing away from their passage. "I" and "you" are always the same person."""
    return name_key(words) in PRONOUNS - {"i", "you"}


def kind_of(name: str, piece: Piece, asker: Asker) -> Kind | None:
    if name in (NARRATOR, PLAYER):
        return Kind.CHARACTER
    wanted = fragments(name)
    sentence = max(piece.sentences, key=lambda sentence: len(wanted & fragments(sentence)))
    question = f"Is “{name}” a person, a location or a thing? Answer with one word."
    chances = asker.word(about(sentence, question), list(KINDS))
    return KINDS[max(chances, key=chances.__getitem__)] if chances else None


def speaker_of(statement: str, piece: Piece, quote: range, names: Names, asker: Asker) -> str | None:
    """Return who says it, "" if that cannot be told, or None if the story itself does."""
    prose, (start, _) = piece.passage.prose, piece.span(quote)
    line = prose.rfind("\n", 0, start) + 1
    if (label := scripted_speaker(prose[line : line + SHOWN_OF_A_SPEECH])) and (named := names.within(label)):
        return named[0]
    speech = _speech_behind(statement, piece, quote, names.within(statement))
    if speech is None:
        return None
    question = (
        f'Who says: {speech[:SHOWN_OF_A_SPEECH]}\n\nGive the speaker\'s name, as JSON: {{"speaker": name}}'
    )
    around = piece.told(range(max(quote.start - SENTENCES_BEFORE_A_SPEECH, 0), quote.stop + 1))
    reply = asker.form(about(around, question), Speaker, MOST_TOKENS)
    speaker = names.usual(reply.speaker) if reply else ""
    return speaker if speaker in names.within(around) else ""


def _speech_behind(statement: str, piece: Piece, quote: range, named: Sequence[str]) -> str | None:
    """Return the speech in a quote that has more of a statement's wording than the narration has."""
    prose, (start, end) = piece.passage.prose, piece.span(quote)
    wanted = fragments(statement) - fragments(" ".join(named))
    # A speech can open several sentences before the quote.
    first = piece.spans[0][0]
    spoken = [(a + first, b + first) for a, b in speeches(prose[first : piece.spans[-1][1]])]
    said = [prose[max(a, start) : min(b, end)] for a, b in spoken if a < end and start < b]
    narration = prose[start:end]
    for words in said:
        narration = narration.replace(words, " ")
    if not said or len(wanted & fragments(" ".join(said))) <= len(wanted & fragments(narration)):
        return None
    return " ".join(max(said, key=lambda words: len(wanted & fragments(words))).split())
