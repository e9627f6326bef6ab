"""Finding the story's people, places and things, with no model."""

from collections.abc import Mapping
from functools import lru_cache

from storybible.names.choosing import Vocabulary, name_forms
from storybible.names.joining import join
from storybible.names.model import Kind, Name
from storybible.names.uncased import uncased_names


def find_names(prose: Mapping[str, str]) -> tuple[Name, ...]:
    """Return a story's names in alphabetical order, given each passage's prose by the passage's name."""
    return _names_in(tuple(prose.values()))


# One command may put the bible together several times, from the same story.
@lru_cache(maxsize=2)
def _names_in(prose: tuple[str, ...]) -> tuple[Name, ...]:
    texts = list(prose)
    vocabulary = Vocabulary(texts)
    kinds = dict.fromkeys(uncased_names(texts, is_english=vocabulary.is_english), Kind.CHARACTER)
    aliases: dict[str, set[str]] = {name: set() for name in kinds}
    for group in join(name_forms(texts, vocabulary)):
        # Mr. and Mrs. John Holt are two people, so the second keeps the title.
        name = group.forms[0].text if group.name in kinds else group.name
        kinds[name] = group.kind
        aliases.setdefault(name, set()).update(form.text for form in group.forms)

    return tuple(
        Name(name, kinds[name], tuple(sorted(aliases[name] - kinds.keys()))) for name in sorted(kinds)
    )
