"""(click:) and (mouseover:) make a link of a phrase or a hook elsewhere on the page, but only if that is shown.

So showing one sets a temporary flag, and the link needs that flag.
"""

import re
from functools import cached_property

from storybible.formats.twine.scan.snippet import Snippet
from storybible.story.script.ir import Assign, Choice, Constant, Node, Variable, operation, unknown
from storybible.story.script.values import TRUE

MAX_PHRASES = 50

_PHRASE = re.compile(r"""\((?:click|mouseo)[\w-]*+:\s*+(["'])([^"'\\\n]{1,200}+)\1""", re.I)
_HOOK = re.compile(r"\|(\w++)>\[(?:([^\[\]()$]{1,200}+)\])?|(?:\[([^\[\]()$]{1,200}+))?\]<(\w++)\|")
_ALWAYS_SHOWN = ("?page", "?passage")


class ClickTargets:
    def __init__(self, source: str) -> None:
        self._source = source
        self.phrases = list(dict.fromkeys(match[2] for match in _PHRASE.finditer(source)))[:MAX_PHRASES]

    @cached_property
    def _hook_texts(self) -> dict[str, str]:
        hooks = ((match[1] or match[4], match[2] or match[3] or "") for match in _HOOK.finditer(self._source))
        return {"?" + name.lower(): " ".join(words.split()) for name, words in hooks}

    def attach(self, choice: Choice, target: Snippet) -> None:
        """Give a link its target's words as a label, and the condition that the target is shown."""
        hook = target.text.lower()
        choice.text = target.literal or self._hook_texts.get(hook) or target.text.lstrip("?")[:50]
        if hook in self._hook_texts and hook not in _ALWAYS_SHOWN:
            choice.needs = _flag(hook)
        elif hook not in _ALWAYS_SHOWN:
            # Text that is printed or included may hold the target too.
            choice.needs = operation(
                "or", _flag(hook if target.literal is None else target.literal), unknown()
            )


def mark_shown(target: str) -> Node:
    return Assign(_flag(target), Constant(TRUE))


def _flag(target: str) -> Variable:
    return Variable(f"_shown:{target}")
