"""The two kinds of dispatch table: by regular expression for tokens, and by name for macros and syntax nodes."""

import re
from collections.abc import Callable
from functools import cached_property
from typing import Generic, TypeVar

Handler = TypeVar("Handler")
Match = re.Match[str]


class MarkupLexer(Generic[Handler]):
    """Pairs each token's pattern with its handler. Where two match at one offset, the earlier rule wins.

    `lookahead` must match at the start of every token. It only saves trying each rule at every letter.
    """

    def __init__(self, *rules: tuple[str, Handler], lookahead: str = "") -> None:
        self.rules, self.lookahead = rules, lookahead

    @cached_property
    def pattern(self) -> re.Pattern[str]:
        rules = "|".join(f"(?P<t{index}>{rule[0]})" for index, rule in enumerate(self.rules))
        return re.compile(f"(?={self.lookahead})(?:{rules})", re.M)

    def handler(self, token: Match) -> Handler:
        return self.rules[int((token.lastgroup or "")[1:])][1]


class HandlerTable(dict[str, Handler]):
    def on(self, *names: str) -> Callable[[Handler], Handler]:
        """Return a decorator that registers a handler under these names."""

        def register(handler: Handler) -> Handler:
            self.update(dict.fromkeys(names, handler))
            return handler

        return register
