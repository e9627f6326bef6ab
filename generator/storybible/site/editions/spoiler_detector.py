"""Detects text that reveals what has been removed from a story."""

from collections.abc import Collection
from functools import cached_property

from storybible.bible.model import Bible
from storybible.names.mentions import MentionFinder
from storybible.story.model import Role, Story
from storybible.text.lexicon import FUNCTION_WORDS, looks_english
from storybible.text.stems import stem
from storybible.text.words import folded, words


class SpoilerDetector:
    """Looks for what `story` and its `bible` have and `visible` lacks: the `hidden` passages, and parts of others."""

    def __init__(self, bible: Bible, story: Story, visible: Story, hidden: Collection[str]) -> None:
        shown = {
            n: p.prose for n, p in visible.passages.items() if n not in hidden and p.role is not Role.CODE
        }
        self.visible_text = "".join(folded(shown[name]) for name in sorted(shown))
        cut = {
            name: p
            for name, p in story.passages.items()
            if name in hidden or shown.get(name, p.prose) != p.prose
        }
        behind = "".join(folded(passage.prose) for passage in cut.values())
        spellings: dict[str, str] = {}
        for entity in bible.entities.values():
            forms = (entity.name, *entity.aliases)
            unseen = [form for form in forms if folded(form) not in self.visible_text]
            only_there = len(unseen) == len(forms) and not cut.keys().isdisjoint(entity.passages)
            spellings |= {form: entity.name for form in unseen if only_there or folded(form) in behind}
        self._finder = MentionFinder(spellings)
        sources = (text for name in hidden for text in (name, story.passages[name].source))
        seen = set(self.visible_text.split())
        self._unseen = {word for text in (behind, *sources) for word in words(text) if word.isalpha()} - seen
        self._coined = {word for word in self._unseen if not looks_english(word)}
        borrowed = (text for p in story.passages.values() for text, setter in p.borrowed if setter in hidden)
        self._phrases = [phrase for phrase in set(map(folded, borrowed)) if phrase not in self.visible_text]

    def names_a_secret(self, text: str) -> bool:
        return bool(self._finder.find(text))

    def reveals(self, *texts: str | None) -> bool:
        """Tell whether any text has a name, a coined word or a variable's text that occurs only in what was removed."""
        return any(
            self.names_a_secret(text)
            or not self._coined.isdisjoint(words(text))
            or any(phrase in folded(text) for phrase in self._phrases)
            for text in texts
            if text
        )

    def may_reveal(self, *texts: str | None) -> bool:
        """As `reveals`, but any word that only the removed text uses counts. For text that no quote backs."""
        used = {stem(word) for text in texts if text for word in words(text) if word not in FUNCTION_WORDS}
        return self.reveals(*texts) or not used.isdisjoint(self._unseen_stems)

    @cached_property
    def _unseen_stems(self) -> set[str]:
        return set(map(stem, self._unseen)).difference(map(stem, set(self.visible_text.split())))
