"""Finding the story's people, places and things, with no model."""

from collections.abc import Mapping
from dataclasses import dataclass

from storybible.bible.model import Kind
from storybible.bible.names_join import join
from storybible.bible.names_sift import Vocabulary, name_forms
from storybible.bible.names_uncased import uncased_names


@dataclass(frozen=True)
class Name:
    """Someone or something that the story names. `kind` is a guess."""

    name: str
    kind: Kind
    aliases: tuple[str, ...]


def find_names(prose: Mapping[str, str]) -> tuple[Name, ...]:
    """Return a story's names in alphabetical order, given each passage's prose by the passage's name."""
    texts = list(prose.values())
    vocabulary = Vocabulary(texts)
    kinds = dict.fromkeys(uncased_names(texts, is_english=vocabulary.is_english), Kind.CHARACTER)
    aliases: dict[str, set[str]] = {name: set() for name in kinds}
    for bearer in join(name_forms(texts, vocabulary)):
        # Mr. and Mrs. John Holt are two people, so the second keeps the title.
        name = bearer.forms[0].text if bearer.name in kinds else bearer.name
        kinds[name] = bearer.kind
        aliases.setdefault(name, set()).update(form.text for form in bearer.forms)

    return tuple(
        Name(name, kinds[name], tuple(sorted(aliases[name] - kinds.keys()))) for name in sorted(kinds)
    )
