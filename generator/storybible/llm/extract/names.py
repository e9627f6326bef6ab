"""What the whole story's cast tells about one piece or one note, without a model."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import replace

from storybible.bible.cast import NARRATOR, PLAYER, name_key
from storybible.bible.model import Bible, Entity
from storybible.bible.scenes import Scenes
from storybible.grouping import grouped
from storybible.llm.extract.pieces import Piece, pieces_of
from storybible.names.mentions import MentionFinder
from storybible.names.model import Kind
from storybible.names.narrator import Voice, voice_of
from storybible.routes.queries import Routes
from storybible.story.model import Passage, Story
from storybible.text.lexicon import DETERMINERS, POSSESSED_RELATIVE, TITLES
from storybible.text.likeness import fragments
from storybible.text.words import NameMention, capitalised_words, folded, words

# In characters: how far back a lead-in may come from, and how long it may be.
LEAD_IN_REACH, LONGEST_LEAD_IN = 2000, 300
# The share of a word's n-grams that an inflected form of it still has.
SAME_WORD = 0.5
_TELLERS = {Voice.FIRST: NARRATOR, Voice.SECOND: PLAYER}
_THIRD_PERSON = re.compile(r"\bs?he\b", re.IGNORECASE)
# What models call a teller, whatever they are told.
_TELLER = re.compile(r"\b([Tt]he) (?:narrator|speaker|player|protagonist|reader)\b")
_RELATIVE = re.compile(POSSESSED_RELATIVE)
_OWN_PRONOUNS = {Voice.FIRST: re.compile(r"(?:I|My)\b"), Voice.SECOND: re.compile(r"Your?\b")}


class Names:
    """The story's names, as found in its text and corrected in the canon file."""

    def __init__(self, story: Story, routes: Routes, bible: Bible) -> None:
        self._story, self._routes, self._bible = story, routes, bible
        self.scenes = Scenes(story, bible)
        doubtful = (Entity(c.name, c.kind, passages=c.passages) for c in bible.candidates)
        entities = [*bible.entities.values(), *doubtful]
        self._first_passages = {e.name: e.passages[0] for e in bible.entities.values() if e.passages}
        self._characters = {e.name for e in entities if e.kind is Kind.CHARACTER}
        spellings = {spelling: e.name for e in entities for spelling in (*e.aliases, e.name)}
        spellings = _short_forms(e.name for e in entities if e.kind is Kind.CHARACTER) | spellings
        tellers = {teller.lower(): teller for teller in _TELLERS.values()}
        self._by_key = {name_key(spelling): name for spelling, name in (tellers | spellings).items()}
        self._finder = MentionFinder(tellers | spellings)
        self._voice = voice_of(story.passages[name].narration for name in bible.mentions)
        self._voices: dict[str, Voice | None] = {}
        self._entrances: dict[str, dict[str, int]] = {}

    def mentions(self, text: str) -> tuple[NameMention, ...]:
        return self._finder.find(text)

    def within(self, text: str) -> list[str]:
        return list(dict.fromkeys(mention.name for mention in self.mentions(text)))

    def usual(self, spelling: str) -> str | None:
        return self._by_key.get(name_key(spelling.strip(" .")))

    def is_character(self, name: str) -> bool:
        return name in self._characters or name in _TELLERS.values()

    def is_place_or_thing(self, name: str) -> bool:
        return name in self._bible.entities and name not in self._characters

    def pieces(self, passage: Passage) -> list[Piece]:
        return [replace(piece, lead_in=self._lead_in(piece)) for piece in pieces_of(passage)]

    def newcomers(self, piece: Piece) -> list[str]:
        """Return the names that a reader first meets in a piece. Doubtful ones are left to `settling`."""
        name, (start, end) = piece.passage.name, piece.extent
        if name not in self._entrances:
            firsts = {m.name: m.start for m in reversed(self.mentions(piece.passage.prose))}
            self._entrances[name] = {n: at for n, at in firsts.items() if self._first_passages.get(n) == name}
        return [newcomer for newcomer, at in self._entrances[name].items() if start <= at < end]

    def with_teller(self, note: str, piece: Piece) -> str:
        """Call the piece's "I" or "you" by one name."""
        voice = self._voice_of(piece.passage)
        return _TELLER.sub(rf"\1 {name_key(_TELLERS[voice])}", note) if voice else note

    def subject_of(self, note: str, piece: Piece) -> str | None:
        """Return the name that a note opens with, or the teller if it has kept the story's own "I" or "you"."""
        mentions = self.mentions(note)
        if mentions and set(words(note[: mentions[0].start])) <= DETERMINERS:
            return mentions[0].name
        voice = self._voice_of(piece.passage)
        return _TELLERS[voice] if voice and _OWN_PRONOUNS[voice].match(note) else None

    def has_stranger(self, note: str, piece: Piece) -> bool:
        """Whether a note names someone that the model was not shown, as from the examples or its memory."""
        mentions, shown = self.mentions(note), fragments(piece.text)
        voice = self._voice_of(piece.passage)
        if not {mention.name for mention in mentions} <= {
            *self.within(piece.text),
            voice and _TELLERS[voice],
        }:
            return True
        others = (
            w for w in capitalised_words(note) if not any(m.start <= w.start() < m.end for m in mentions)
        )
        # The first word has a capital anyway. If it is the subject, it is checked as that.
        unknown = (fragments(word[0]) for word in others if word.start())
        return any(len(word & shown) < SAME_WORD * len(word) for word in unknown)

    def presumed_relatives(self, note: str, piece: Piece) -> Iterator[tuple[str, str]]:
        """Yield the name and the relation of each "Odo's daughter" that is the model's wording, not the story's."""
        for _, start, end in self.mentions(note):
            found = _RELATIVE.match(note, end)
            if found and folded(note[start : found.end()]) not in folded(piece.text):
                yield note[start:end], found[1]

    def _voice_of(self, passage: Passage) -> Voice | None:
        if passage.name not in self._voices:
            self._voices[passage.name] = voice_of([passage.narration], otherwise=self._voice)
        return self._voices[passage.name]

    def _lead_in(self, piece: Piece) -> str:
        """Return the last sentence that named someone, if the piece has "he" or "she" before any name."""
        passage, (start, end) = piece.passage, piece.extent
        pronoun = _THIRD_PERSON.search(passage.narration, start, end)
        if not pronoun or self._last_naming(passage, start, pronoun.start()):
            return ""
        if sentence := self._last_naming(passage, start - LEAD_IN_REACH, start):
            return sentence
        # The passage before counts only if every reader comes from it.
        sources = {source for source, _ in self._routes.links_in(passage.name)}
        if len(sources) != 1:
            return ""
        before = self._story.passages[sources.pop()]
        return self._last_naming(before, len(before.prose) + start - LEAD_IN_REACH, len(before.prose))

    def _last_naming(self, passage: Passage, start: int, end: int) -> str:
        """Return the last sentence in a span that names a character outside speech, cut after the name if long."""
        for name, at, name_end in reversed(self._bible.mentions.get(passage.name, ())):
            if start <= at < end and name in self._characters and passage.narration[at] != " ":
                for first, last in (span for span in passage.sentence_spans if span[0] <= at < span[1]):
                    return passage.prose[first : last if last - first <= LONGEST_LEAD_IN else name_end]
        return ""


def _short_forms(names: Iterable[str]) -> dict[str, str]:
    """Map each word that only one full name has to that name. A model writes "Corwin" where the story never does."""
    owners = grouped((part, name) for name in sorted(names) for part in name.split())
    parts = (
        part for part in owners if part.istitle() and part.lower().rstrip(".") not in TITLES | DETERMINERS
    )
    return {part: owners[part][0] for part in parts if len(owners[part]) == 1}
