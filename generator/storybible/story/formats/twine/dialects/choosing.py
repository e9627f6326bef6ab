"""Choosing the scanner for a story."""

import re
from collections.abc import Iterable

from storybible.story.formats.twine.dialects.chapbook import Chapbook
from storybible.story.formats.twine.dialects.harlowe.markup import Harlowe
from storybible.story.formats.twine.dialects.scanner import Scanner
from storybible.story.formats.twine.dialects.snowman import Snowman
from storybible.story.formats.twine.dialects.sugarcube.macros import SugarCube

_BY_NAME: dict[str, type[Scanner]] = {
    "harlowe": Harlowe,
    "chapbook": Chapbook,
    "snowman": Snowman,
    **dict.fromkeys(("sugarcube", "sugarcane", "jonah", "responsive"), SugarCube),
}
_SIGNS: dict[type[Scanner], re.Pattern[str]] = {
    Harlowe: re.compile(
        r"\((?:set|put|if|unless|else|print|display|go-?to|either|(?:link|click|text)[\w-]*+):"
        r"|\([\w-]++:[^()\n]{0,80}\)\[",
        re.I,
    ),
    SugarCube: re.compile(
        r"<<(?:/\w|=|(?:set|if|print|include|display|goto|link|button|run|widget|return|back|choice|actions)\b)"
        r"|\]\[\$\w|\[img\[|[|>]\$\w+\]\]|^/[*%]",
        re.M,
    ),
    Chapbook: re.compile(
        r"^[\w.]++: .*\n--$|^\[(?:if |unless |else\]|after \d|align |continue\]|cont'd\]|note\])"
        r"|\{(?:embed passage|link to|back link|restart link|reveal link|cycling link|text input)",
        re.M,
    ),
    Snowman: re.compile(r"<%[\s=-]|\b[sS]tory\.(?:show|render)\("),
}


def named_format(name: str | None) -> type[Scanner] | None:
    word = re.match(r"[a-z]*", (name or "").strip().lower())
    return _BY_NAME.get(word[0] if word else "")


def guess_format(texts: Iterable[str]) -> type[Scanner]:
    """Pick the format whose syntax the most passages show."""
    texts = list(texts)
    votes = {scanner: sum(bool(sign.search(text)) for text in texts) for scanner, sign in _SIGNS.items()}
    best = max(votes, key=votes.__getitem__)
    return best if votes[best] else Scanner
