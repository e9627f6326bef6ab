"""Reading one passage with a model."""

from collections.abc import Collection, Iterator, Mapping, Sequence
from datetime import UTC, datetime
from math import ceil

from storybible.bible.model import Entity
from storybible.cache.model import Entry
from storybible.llm.client import Ollama
from storybible.names.choosing import Vocabulary
from storybible.names.mentions import MentionFinder
from storybible.reading.extract import prompt
from storybible.reading.extract.sifting import Notes, Sifter
from storybible.story.model import Passage
from storybible.text import lexicon
from storybible.text.grammar import split_words
from storybible.text.pronouns import guess_genders
from storybible.text.speech import without_speech
from storybible.text.words import Span

PROMPT_VERSION = 1
# About 350 English words. In any alphabet, this leaves room for the reply in 4,096 tokens.
PIECE_BYTES = 2000
# Left to itself a small model stops after one fact. The checks remove what it then makes up.
BYTES_PER_LASTING_FACT, MOST_LASTING_ASKED = 150, 7
BYTES_PER_EVENT, MOST_EVENTS_ASKED = 400, 2
TOKENS_PER_NOTE, TOKENS_PER_NAME = 60, 15
_GENERAL = lexicon.word_set("no nobody only every all")


class Reader:
    """Reads the passages of one story. Threads may share it."""

    def __init__(self, ollama: Ollama, names: Collection[Entity], passages: Sequence[Passage]) -> None:
        self._ollama = ollama
        self._spellings = {spelling: name.name for name in names for spelling in (*name.aliases, name.name)}
        self._kinds = {name.name: name.kind for name in names}
        self._finder = MentionFinder(self._spellings)
        self._is_english = Vocabulary(passage.prose for passage in passages).is_english
        self._genders = guess_genders((p.prose, self._finder.find(p.prose)) for p in passages)

    def read(self, passage: Passage) -> Entry:
        """Raise `ModelError` unless every piece of the passage has been read."""
        spans = list(_sentence_spans(passage))
        sifter = Sifter(passage, spans, self._spellings, self._kinds, self._genders, self._is_english)
        tensions = []
        for piece in _pieces(passage.prose, spans):
            sentences = [passage.prose[slice(*spans[number])] for number in piece]
            sifter.sift(self._ask_for_notes(sentences), piece)
            tensions.append(self._rate(" ".join(sentences)))
        return Entry(
            content_hash=passage.content_hash,
            extracted_at=datetime.now(UTC).strftime("%Y-%m-%dT%H:%M:%SZ"),
            model=self._ollama.model,
            prompt_version=PROMPT_VERSION,
            tension=max(tensions, default=None),
            entities=sifter.entities,
            facts=sifter.facts,
            set_aside=sifter.set_aside,
        )

    def _rate(self, text: str) -> float:
        """Weigh the answers by how likely the model found each, which tells far more than its first choice."""
        levels: Mapping[str, float] = prompt.TENSION_LEVELS
        chances = self._ollama.ask_choice(prompt.tension_question(text), "tension", list(levels))
        return round(sum(levels[level] * chance for level, chance in chances.items()), 1)

    def _ask_for_notes(self, sentences: list[str]) -> Notes:
        text = " ".join(sentences)
        mentions = self._finder.find(text)
        names = list(dict.fromkeys(mention.name for mention in mentions))
        openings = {*names, *(text[m.start : m.end] for m in mentions), *_openings(sentences)}
        size = len(text.encode())
        lasting = min(size // BYTES_PER_LASTING_FACT, MOST_LASTING_ASKED)
        events = min(size // BYTES_PER_EVENT, MOST_EVENTS_ASKED)
        reply = self._ollama.ask_json(
            prompt.facts_question(text, names),
            prompt.reply_form(names, openings if self._is_english else (), lasting, events),
            max_tokens=TOKENS_PER_NOTE * (lasting + events + 2 * prompt.SPARE_NOTES)
            + TOKENS_PER_NAME * len(names),
        )
        kinds = {name: prompt.KINDS[kind] for name, kind in reply.names.items() if name in names}
        others = {other.name: prompt.KINDS[other.kind] for other in reply.others}
        return Notes(kinds, others, reply.lasting, reply.events)


def _openings(sentences: list[str]) -> Iterator[str]:
    """Yield the words, other than names, with which a fact from these sentences could begin."""
    yield "The"
    narration = {word.text for word in split_words(without_speech(" ".join(sentences)))}
    yield from (word for word in ("I", "My", "You", "Your") if word.lower() in narration)
    for sentence in sentences:
        for word in split_words(sentence)[:1]:
            is_noun = word.text not in lexicon.FUNCTION_WORDS and not word.text.endswith(("ing", "ly", "ed"))
            if is_noun or word.text in _GENERAL:
                yield sentence[word.start : word.end]


def _sentence_spans(passage: Passage) -> Iterator[Span]:
    """Yield each sentence's span. One that no piece could hold is cut at spaces."""
    longest = PIECE_BYTES // 4
    for start, end in passage.sentence_spans:
        is_too_long = len(passage.prose[start:end].encode()) > PIECE_BYTES
        while is_too_long and end - start > longest:
            cut = max(passage.prose.rfind(" ", start + 1, start + longest), 0) or start + longest
            yield start, cut
            start = cut + (passage.prose[cut] == " ")
        yield start, end


def _pieces(prose: str, spans: Sequence[Span]) -> Iterator[range]:
    """Divide the sentences into pieces of about equal size, each within `PIECE_BYTES`."""
    sizes = [len(prose[start:end].encode()) + 1 for start, end in spans]
    share = sum(sizes) / max(ceil(sum(sizes) / PIECE_BYTES), 1)
    first = filled = 0
    for number, size in enumerate(sizes):
        if filled and (filled >= share or filled + size > PIECE_BYTES):
            yield range(first, number)
            first, filled = number, 0
        filled += size
    if sizes:
        yield range(first, len(sizes))
