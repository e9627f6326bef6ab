"""Escapes story text, so that it cannot inject commands into a terminal or a CI log."""

import re

# Escape sequences, carriage returns and bidirectional overrides can all rewrite what a line seems to say.
_CONTROL = re.compile("[\x00-\x08\x0b-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069]")
# GitHub Actions obeys "::name" at the start of a line and "##[name]" anywhere.
_RUNNER_COMMAND = re.compile(r"^([^\S\n]*:)(?=:)|(##)(?=\[)", re.MULTILINE)


def printable(text: str) -> str:
    visible = _CONTROL.sub(lambda match: match[0].encode("unicode_escape").decode(), text)
    return _RUNNER_COMMAND.sub(lambda match: match[0] + " ", visible)
