"""Builds the cast from the text, the cache, the notes and the canon file, each overruling the one before."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence

from storybible.bible.canon import Canon
from storybible.bible.cast import NARRATOR, PLAYER, Cast, name_key
from storybible.bible.legacy_facts import LabelIndex, listed_once
from storybible.bible.notes import spellings_in_use, with_noted_names
from storybible.cache.legacy.model import SUMMARY_KEY
from storybible.cache.model import CacheEntry, FactType, NameAnswer
from storybible.grouping import grouped
from storybible.names.finding import find_names
from storybible.names.model import Kind
from storybible.names.narrator import Voice, narrators_name, voice_of
from storybible.story.model import Passage
from storybible.story.notes import Note
from storybible.text.dialogue import paragraphs


def build_cast(
    passages: Sequence[Passage],
    entries: Mapping[str, CacheEntry],
    homes: Mapping[str, str | None],
    canon: Canon,
    answers: Mapping[str, NameAnswer],
    labels: LabelIndex,
    notes: Sequence[Note] = (),
) -> Cast:
    text = {passage.name: passage.unspliced for passage in passages}
    if not passages and not any(entry.entities for key, entry in entries.items() if key != SUMMARY_KEY):
        # The oldest caches list no entities, but their quotes are the story's words.
        quotes = (e.quote for entry in entries.values() for fact in entry.facts for e in fact.evidence)
        text = {"": "\n\n".join(dict.fromkeys(quotes))}
    lines = Counter(cue.speaker for passage in passages for cue in passage.cues)
    # A numbered label that comes once, such as "Ending 2: The Flood", is a heading.
    cast = Cast(
        find_names(text, (name for name, n in lines.items() if n > 1 or not any(map(str.isdigit, name))))
    )
    cast.settle(answers)
    incidental = {name_key(name) for name in _incidental_things(entries) if not cast.resolve(name)}
    for key, entry in entries.items():
        for entity in entry.entities:
            if name_key(entity.name) not in incidental:
                cast.add_entity(entity.name, entity.kind, homes[key])
    for key, entry in entries.items():
        for fact in entry.facts:
            kind = Kind.THING if fact.type in (FactType.SETTING, FactType.WORLD_RULE) else Kind.CHARACTER
            for name in filter(None, (fact.subject, fact.related)):
                if name_key(name) not in incidental:
                    cast.add_entity(name, kind, homes[key], vote=False)
    for name in listed_once(entries) if passages else ():
        cast.mark_doubtful(name, is_a_label=False)
    for name in {e.name for entry in entries.values() if entry.model is None for e in entry.entities}:
        if labels.is_only_a_label(name):
            cast.mark_doubtful(name, is_a_label=True)
    cast.join(PLAYER, "You")
    voice = voice_of(passage.narration for passage in passages)
    label = PLAYER if voice is Voice.SECOND else NARRATOR
    own_name = _tellers_name(passages, cast) if voice or cast.resolve(NARRATOR) else None
    cast.join(label, own_name or label)
    cast.noted = spellings_in_use(notes, cast, text.values())
    cast.apply_canon(with_noted_names(canon, cast.noted, cast))
    cast.teller = cast.resolve(label) or cast.resolve(own_name) if voice else None
    additions = [name for fact in canon.add for name in (fact.about, fact.related)]
    for name in filter(None, (*additions, *(correction.move_to for correction in canon.correct))):
        if not cast.is_ignored(name):
            cast.add_entity(name, Kind.CHARACTER if name[0].isupper() else Kind.THING, None, vote=False)
    return cast


def _tellers_name(passages: Sequence[Passage], cast: Cast) -> str | None:
    finder, _ = cast.finders()
    name = narrators_name(paragraphs(passage.prose, finder.find(passage.prose)) for passage in passages)
    return name if name and cast.is_one_person(name) else None


def _incidental_things(entries: Mapping[str, CacheEntry]) -> Iterator[str]:
    """Yield the places and things that have only one fact. Unless the text names them, they get no page.

    The oldest entries are exempt: the first release gave each a page, and those URLs must keep working.
    """
    facts = (fact for entry in entries.values() for fact in entry.facts)
    told = Counter(name_key(name) for fact in facts for name in (fact.subject, fact.related) if name)
    listed = grouped(
        (name_key(entity.name), (entity, entry)) for entry in entries.values() for entity in entry.entities
    )
    for key, listings in listed.items():
        if told[key] == 1 and all(
            e.kind is not Kind.CHARACTER and entry.has_loose_subjects for e, entry in listings
        ):
            yield listings[0][0].name
