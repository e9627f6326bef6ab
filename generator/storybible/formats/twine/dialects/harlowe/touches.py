"""(click:) and its kin make a link of words or a hook elsewhere on the page, but only if those are shown."""

import re

from storybible.story.script.language import Assign, Constant, Node, Variable, operation, unknown
from storybible.story.script.values import TRUE

MAX_PHRASES = 50

_PHRASE = re.compile(r"""\((?:click|mouseo)[\w-]*+:\s*+(["'])([^"'\\\n]{1,200}+)\1""", re.I)
_HOOK = re.compile(r"\|(\w++)>\[(?:([^\[\]()$]{1,200}+)\])?|(?:\[([^\[\]()$]{1,200}+))?\]<(\w++)\|")
_ALWAYS_THERE = ("?page", "?passage")


class Touches:
    """Showing a phrase or a named hook sets a temporary variable, which the click then needs."""

    def __init__(self, source: str) -> None:
        self._phrases = list(dict.fromkeys(match[2] for match in _PHRASE.finditer(source)))[:MAX_PHRASES]
        hooks = ((match[1] or match[4], match[2] or match[3] or "") for match in _HOOK.finditer(source))
        self._hooks = {"?" + name.lower(): " ".join(words.split()) for name, words in hooks}

    def marks_for(self, text: str) -> list[Node]:
        return [mark(phrase) for phrase in self._phrases if phrase in text]

    def label(self, hook: str) -> str:
        return self._hooks.get(hook.lower()) or hook.lstrip("?")[:50]

    def needs(self, phrase: str | None, hook: str) -> Node | None:
        if phrase is not None:
            # Printed text may hold the phrase as well.
            return operation("or", _flag(phrase), unknown())
        if hook.lower() in _ALWAYS_THERE:
            return None
        return (
            _flag(hook.lower())
            if hook.lower() in self._hooks
            else operation("or", _flag(hook.lower()), unknown())
        )


def mark(shown: str) -> Node:
    return Assign(_flag(shown), Constant(TRUE))


def _flag(shown: str) -> Variable:
    return Variable(f"_shown:{shown}")
