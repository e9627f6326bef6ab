"""Choosing the scanner for a story."""

import re
from collections.abc import Iterable

from storybible.story.formats.twine.dialects.chapbook import Chapbook
from storybible.story.formats.twine.dialects.harlowe import Harlowe
from storybible.story.formats.twine.dialects.scanner import HTML, MARKDOWN, Match, Scanner
from storybible.story.formats.twine.dialects.snowman import Snowman
from storybible.story.formats.twine.dialects.sugarcube import SugarCube

MAX_WRAPPED_LINE = 100


class Manuscript(Scanner):
    """Chapters: no links, and lines that may be wrapped by hand."""

    FORMAT = "markdown"
    TOKENS = (*HTML, *MARKDOWN, (r"\n(?:[ \t]*+\n)++", "rule"), (r"\[\[[^\[\]\n]++\]\]", "wiki_link"))

    def scan(self, position: int = 0) -> None:
        if "\n\n" in self.text and max(map(len, self.text.split("\n"))) <= MAX_WRAPPED_LINE:
            self.newline = " "
        super().scan(position)

    def on_wiki_link(self, match: Match) -> int:
        self.draft.write(match[0][2:-2].rpartition("|")[2], self.base + match.start())
        return match.end()


_BY_NAME: dict[str, type[Scanner]] = {
    "harlowe": Harlowe,
    "chapbook": Chapbook,
    "snowman": Snowman,
    "markdown": Manuscript,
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
