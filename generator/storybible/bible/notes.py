"""Matching the author's notes to the cast. A note joins names as an entry in the canon file would."""

import re
from collections import Counter
from collections.abc import Iterable, Mapping, Sequence

from storybible.bible.canon import Canon, NameEntry
from storybible.bible.cast import Cast, name_key
from storybible.names.mentions import MentionFinder
from storybible.names.model import Kind
from storybible.story.notes import Note
from storybible.text.lexicon import FUNCTION_WORDS, TITLES

_QUALIFIER = re.compile(r"^\d+[ ._-]+| *\([^()]*\)$")
_POSSESSIVE = re.compile(r"['’]s$")


def spellings_in_use(notes: Sequence[Note], cast: Cast, texts: Iterable[str]) -> dict[Note, list[str]]:
    """Return what the story calls each note's subject. A spelling that two notes claim is given to neither."""
    stated = {note: _stated(note) for note in notes}
    claims = Counter(name_key(spelling) for own in stated.values() for spelling in own)
    # Anything may be a note's title, so only one that says what it is about can add a name to the cast.
    unknown = {s: s for note, own in stated.items() if note.kind for s in own if not cast.is_a_name(s)}
    finder = MentionFinder(unknown)
    written = {mention.name for text in texts for mention in finder.find(text)} if unknown else set()
    first_names = Counter(_first_name(note) for note in notes)
    found = {}
    for note, own in stated.items():
        used = [s for s in own if claims[name_key(s)] == 1 and (cast.is_a_name(s) or s in written)]
        short = _first_name(note)
        is_free = first_names[short] == 1 and name_key(short) not in claims
        if not used and is_free and cast.is_a_name(short) and cast.resolve(short) == short:
            used = [short]
        if used or (claims[name_key(own[0])] > 1 and cast.is_a_name(own[0])):
            found[note] = used or own[:1]
    return found


def with_noted_names(canon: Canon, noted: Mapping[Note, Sequence[str]], cast: Cast) -> Canon:
    """Add an entry for each note. Whatever the canon file says of a spelling stands."""
    names = dict(canon.names)
    owners = {name_key(s): name for name, entry in names.items() for s in (name, *entry.aliases)}
    ignored = set(map(name_key, canon.ignore))
    for note, spellings in noted.items():
        free = [s for s in spellings if name_key(s) not in owners and name_key(s) not in ignored]
        name = next((owners[key] for key in map(name_key, spellings) if key in owners), None)
        usual = cast.resolve(free[0]) if free else None
        name = name or (usual if usual and name_key(usual) not in owners else next(iter(free), None))
        if name and (note.kind or free[1:] or name in names):
            entry = names.get(name) or NameEntry()
            aliases = [*entry.aliases, *(spelling for spelling in free if spelling != name)]
            names[name] = entry.model_copy(update={"aliases": aliases, "kind": entry.kind or note.kind})
            owners |= dict.fromkeys(map(name_key, (name, *free)), name)
    return canon.model_copy(update={"names": names})


def _stated(note: Note) -> list[str]:
    aliases = (alias for alias in note.aliases if not _POSSESSIVE.search(alias))
    own = {name_key(each): each for each in reversed([_title(note), *aliases])}
    return [each for key, each in reversed(own.items()) if key and key not in FUNCTION_WORDS] or [note.title]


def _title(note: Note) -> str:
    """“03 Mara (draft)” is about Mara."""
    title = _QUALIFIER.sub("", note.title).strip()
    return title.title() if title.islower() else title


def _first_name(note: Note) -> str:
    """The story may never give the surname that the note does."""
    named = (word for word in _title(note).split() if word.lower().rstrip(".") not in TITLES)
    return (
        next(named, "")
        if note.kind is Kind.CHARACTER and not _POSSESSIVE.search(note.title.split(" ")[0])
        else ""
    )
