"""What is known of given names before a story is read. The lists are American."""

from functools import cache

from nicknames import NickNamer

from storybible.text import lexicon

# A short form that is no dictionary's keeps at least this many letters.
SHORTEST_CLIPPING = 3

_DIMINUTIVES = ("y", "ie", "ey", "sy", "s", "e")


@cache
def _nicknames() -> NickNamer:
    return NickNamer()


@cache
def _given_names() -> frozenset[str]:
    known = (*_nicknames().nickname_lookup, *_nicknames().canonical_lookup, *lexicon.census_names())
    # The lists also have "Young", "Golden" and "In".
    return frozenset(name for name in known if not lexicon.is_english(name)) | lexicon.GIVEN_NAMES


def is_given_name(word: str) -> bool:
    return word in _given_names()


def nicknames_of(word: str) -> set[str]:
    """Return a given name's usual short forms, and the names that it is short for."""
    return _nicknames().nicknames_of(word) | _nicknames().canonicals_of(word)


def is_clipping(one: str, other: str) -> bool:
    """Whether either word is the other cut short, perhaps with a diminutive's ending."""
    return one != other and (_clips(one, other) or _clips(other, one))


def _clips(short: str, full: str) -> bool:
    # Mary is a name of its own, and no diminutive of Marian.
    endings = () if short in lexicon.census_names() and full in lexicon.census_names() else _DIMINUTIVES
    stems = {short, *map(short.removesuffix, endings)}
    stems |= {stem[:-1] for stem in stems if stem[-2:-1] == stem[-1:]}
    return any(len(stem) >= SHORTEST_CLIPPING and full.startswith(stem) for stem in stems)
