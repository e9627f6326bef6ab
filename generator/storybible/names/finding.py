"""Finding the story's people, places and things, with no model."""

from collections.abc import Iterable, Mapping
from functools import lru_cache

from storybible.names.choosing import Vocabulary, name_forms
from storybible.names.evidence import is_doubtful
from storybible.names.joining import join
from storybible.names.model import Kind, Name
from storybible.names.serials import serial_names, without
from storybible.names.uncased import uncased_names


def find_names(prose: Mapping[str, str], speakers: Iterable[str] = ()) -> tuple[Name, ...]:
    """Return a story's names in alphabetical order, given each passage's prose by the passage's name.

    `speakers` are those whom the story's format itself marks as speaking.
    """
    return _names_in(tuple(prose.values()), frozenset(speakers))


# One command may put the bible together several times, from the same story.
@lru_cache(maxsize=2)
def _names_in(prose: tuple[str, ...], speakers: frozenset[str]) -> tuple[Name, ...]:
    serials = serial_names(prose)
    texts = [without(serials, text) for text in prose]
    vocabulary = Vocabulary(texts)
    kinds = dict.fromkeys((*serials, *uncased_names(texts, is_english=vocabulary.is_english)), Kind.CHARACTER)
    aliases: dict[str, set[str]] = {name: set() for name in kinds}
    doubtful = set()
    for group in join(name_forms(texts, vocabulary)):
        # Mr. and Mrs. John Holt are two people, so the second keeps the title.
        name = group.forms[0].text if group.name in kinds else group.name
        kinds[name] = group.kind
        aliases.setdefault(name, set()).update(form.text for form in group.forms)
        # The signs are English ones, so in another language their absence shows nothing.
        if vocabulary.is_english and is_doubtful(group):
            doubtful.add(name)
    known_as = {alias: name for name, forms in aliases.items() for alias in forms - kinds.keys()}
    for name in (known_as.get(speaker, speaker) for speaker in speakers):
        kinds[name] = Kind.CHARACTER
        aliases.setdefault(name, set())
        doubtful.discard(name)

    return tuple(
        Name(name, kinds[name], tuple(sorted(aliases[name] - kinds.keys())), name in doubtful)
        for name in sorted(kinds)
    )
