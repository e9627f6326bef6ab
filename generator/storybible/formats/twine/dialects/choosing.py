"""Choosing the scanner for a story."""

import re
from collections.abc import Iterable

from storybible.formats.twine.dialects.scanner import Scanner

_OLD_NAMES = dict.fromkeys(("sugarcane", "jonah", "responsive"), "sugarcube")
_SIGNS = {
    "harlowe": re.compile(
        r"\((?:set|put|if|unless|else|print|display|go-?to|either|(?:link|click|text)[\w-]*+):"
        r"|\([\w-]++:[^()\n]{0,80}\)\[",
        re.I,
    ),
    "sugarcube": re.compile(
        r"<<(?:/\w|=|(?:set|if|print|include|display|goto|link|button|run|widget|return|back|choice|actions)\b)"
        r"|\]\[\$\w|\[img\[|[|>]\$\w+\]\]|^/[*%]",
        re.M,
    ),
    "chapbook": re.compile(
        r"^[\w.]++: .*\n--$|^\[(?:if |unless |else\]|after \d|align |continue\]|cont'd\]|note\])"
        r"|\{(?:embed passage|link to|back link|restart link|reveal link|cycling link|text input)",
        re.M,
    ),
    "snowman": re.compile(r"<%[\s=-]|\b[sS]tory\.(?:show|render)\("),
}


def named_format(name: str | None) -> type[Scanner] | None:
    """Each scanner is imported when it is needed, as that takes longer than reading a short story."""
    word = re.findall(r"^[a-z]*", (name or "").strip().lower())[0]
    match _OLD_NAMES.get(word, word):
        case "harlowe":
            from storybible.formats.twine.dialects.harlowe.markup import Harlowe

            return Harlowe
        case "sugarcube":
            from storybible.formats.twine.dialects.sugarcube.macros import SugarCube

            return SugarCube
        case "chapbook":
            from storybible.formats.twine.dialects.chapbook import Chapbook

            return Chapbook
        case "snowman":
            from storybible.formats.twine.dialects.snowman import Snowman

            return Snowman
    return None


def guess_format(texts: Iterable[str]) -> type[Scanner]:
    """Pick the format whose syntax the most passages show."""
    texts = list(texts)
    votes = {name: sum(bool(sign.search(text)) for text in texts) for name, sign in _SIGNS.items()}
    best = max(votes, key=votes.__getitem__)
    return named_format(best if votes[best] else None) or Scanner
