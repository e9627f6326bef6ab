"""Parsing a heading's words: “Chapter 2”, “BOOK THE FIRST”, “IV. The Weir”, “Prologue”, “About the Author”."""

import re
from enum import Enum, auto
from typing import NamedTuple

from storybible.files.order import CJK_NUMERAL, cjk_number, number_in
from storybible.text.lexicon import word_set
from storybible.wording import CARDINALS

LONGEST_HEADING = 160


class Rank(Enum):
    PART = auto()
    CHAPTER = auto()
    NUMERAL = auto()
    """A bare number, which may as well head a scene or an item in a list."""
    UNNUMBERED = auto()
    """A prologue or the like."""
    MATTER = auto()
    """Front or back matter."""


class Division(NamedTuple):
    """`label` is “Chapter 2” as it was typed, `word` is “chapter”, and `title` is whatever follows."""

    rank: Rank
    label: str
    word: str = ""
    number: int | None = None
    title: str = ""


BOOK_WORDS = word_set("book livre buch libro livro boek книга")
_PART_WORDS = BOOK_WORDS | word_set("""
    part act volume vol partie tome acte teil band parte tomo deel część часть том частина 卷 部 篇 幕 부""")
_CHAPTER_WORDS = word_set("""
    chapter chapitre kapitel capítulo capitulo capitolo hoofdstuk rozdział kapitola kapittel fejezet luku bölüm
    capitolul poglavlje bab chương κεφάλαιο глава розділ 章 回 话 話 장 화""")
# After any other keyword, a word that we cannot read is taken for a number in that language.
_ENGLISH_WORDS = word_set("chapter book part act volume vol band tome bab")

_WORD = "|".join(sorted(_PART_WORDS | _CHAPTER_WORDS, key=len, reverse=True))
_SPELT = "|".join(sorted({*CARDINALS, "hundred", "and"}, key=len, reverse=True))
_NUMBER = rf"\d{{1,4}}+|[^\W\d_]++(?:[- ](?:{_SPELT})\b)*+"
_TITLE = r"(?: ?[.:—–|-]++ ?| (?-i:(?![a-zа-я]))|$)(?P<title>.*)"
_PATTERNS = [
    re.compile(pattern, re.I)
    for pattern in (
        rf"(?P<label>(?P<word>{_WORD})(?:\.? |(?=\d))(?:the )?(?P<number>{_NUMBER})){_TITLE}",
        rf"(?P<label>(?:the )?(?P<number>{_NUMBER})\.? (?P<word>{_WORD}))(?: ?[.:—–-]++ ?|$)(?P<title>.*)",
        rf"(?P<label>[第제] ?(?P<number>\d{{1,4}}|{CJK_NUMERAL}) ?(?P<word>{_WORD}))[ :：、.]*(?P<title>[^。]*)",
    )
]
_NUMERAL = re.compile(
    rf"[-—–\[( ]*(?P<label>\d{{1,3}}|[IVXLC]+|(?i:(?:{_SPELT})(?:[- ](?:{_SPELT}))*))"
    r"(?:[-—–\]). ]*|(?:[.:)] | ?[—–] ?| - )(?P<title>\S.*))"
)
_UNNUMBERED = re.compile(
    r"(?P<label>(?:the )?(?:prologue|epilogue|interlude|prolog|epilog|pr[oó]logo|ep[ií]logo|épilogue|proloog|epiloog"
    rf"|пролог|эпилог|епілог|序章|楔子|尾声|终章|プロローグ|エピローグ)){_TITLE}",
    re.I,
)
_MATTER = re.compile(
    r"(?:table of )?contents|(?:half[- ])?title[- ]page|copyright(?:[- ]page)?|dedication|colophon|imprint"
    r"|acknowledge?ments?|about[- ]the[- ]author|(?:also|other books) by .{1,40}|(?:front|back)[- ]?matter"
    r"|list of illustrations|inhalt(?:sverzeichnis)?|table des matières|[ií]ndice|оглавление|содержание|目录|目次",
    re.I,
)
_UNSEEN = re.compile("[\u00ad\u200b\u2060\ufeff]")
_SENTENCE_END = re.compile(r"""[.!?…。！？]["'”’»«*_)」』]*+\s*+\Z""")


def plain(line: str) -> str:
    """Return a line without the emphasis round it, or characters that do not print."""
    return " ".join(_UNSEEN.sub("", line).replace("**", "").split()).strip("*_> ")


def ends_a_sentence(text: str) -> bool:
    return bool(_SENTENCE_END.search(text[-20:]))


def division(title: str) -> Division | None:
    if len(title) > LONGEST_HEADING:
        return None
    for match in filter(None, (pattern.fullmatch(title) for pattern in _PATTERNS)):
        word, number = match["word"].lower(), _number(match["number"])
        is_spelt_abroad = word not in _ENGLISH_WORDS and match["label"][0].isupper()
        if number is not None or is_spelt_abroad or match["number"].lower() == "last":
            rank = Rank.PART if word in _PART_WORDS else Rank.CHAPTER
            return Division(rank, match["label"], word, number, match["title"])
    if (found := _NUMERAL.fullmatch(title)) and (number := _number(found["label"])) is not None:
        return Division(Rank.NUMERAL, found["label"], "", number, found["title"] or "")
    if found := _UNNUMBERED.fullmatch(title):
        return Division(Rank.UNNUMBERED, found["label"], title=found["title"])
    return Division(Rank.MATTER, title) if _MATTER.fullmatch(title.rstrip(".:")) else None


def rank_of(title: str) -> Rank | None:
    return found.rank if (found := division(title)) else None


def _number(text: str) -> int | None:
    if re.fullmatch(CJK_NUMERAL, text):
        return cjk_number(text)
    total = 0
    for word in re.split("[- ]", text.lower().replace(" and ", " ")):
        if word == "hundred":
            total = 100 * (total or 1)
        elif (number := number_in(word)) is None:
            return None
        else:
            total += number
    return total
