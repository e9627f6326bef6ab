"""Names that are probably another name, misspelt."""

import re
import unicodedata
from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import cache

from rapidfuzz import process
from rapidfuzz.distance import OSA, Prefix

from storybible.bible.canon import Canon
from storybible.bible.model import Bible
from storybible.continuity.intended import TwoSidedFinding
from storybible.continuity.statements import sentence_quote
from storybible.findings import Finding, Quote, Severity
from storybible.names.choosing import Vocabulary
from storybible.names.model import Kind
from storybible.story.model import Passage, Role, Story
from storybible.text import lexicon
from storybible.text.words import WORD, capitalised_words
from storybible.wording import counted, some

SHORTEST = 4
# From this length, two letters may be wrong.
LONG = 8
# A misspelling occurs at most this many times, or at most this share as often as the right spelling.
FEW = 3
RARE_SHARE = 0.1
# Two spellings that are equally common are taken for two people, unless they have this many letters.
SHORTEST_TIE = 6
LONGEST_CASE_ENDING = 2
SAME_BREATH = 40
PASSAGES_NAMED = 4
QUOTES_TRIED = 5
FEWEST_QUOTED_WORDS = 3

_SOUNDS = {"ph": "f", "ck": "k", "c": "k", "z": "s", "ey": "i", "ie": "i", "ee": "i", "y": "i"}
_DERIVED = ("s", "es", "n", "an", "ns")


@dataclass
class _Spelling:
    """A capitalised word. If it is part of a name, `kind` is that name's and `company` holds its other words."""

    word: str
    uses: list[tuple[Passage, int]] = field(default_factory=list)
    kind: Kind | None = None
    company: set[str] = field(default_factory=set)

    def quote(self) -> Quote:
        """Quote the first use that has a sentence round it, in preference to a link's label."""
        quotes = [
            sentence_quote(passage, at, at + len(self.word)) for passage, at in self.uses[:QUOTES_TRIED]
        ]
        return next((quote for quote in quotes if len(quote.text.split()) >= FEWEST_QUOTED_WORDS), quotes[0])


def name_typos(story: Story, bible: Bible, canon: Canon) -> Iterator[TwoSidedFinding]:
    spellings = _spellings(story, bible)
    declared = {
        w for name, entry in canon.names.items() for s in (name, *entry.aliases) for w in WORD.findall(s)
    }
    ignored = {word.casefold() for name in canon.ignore for word in name.split()}
    known = sorted(w for w, s in spellings.items() if s.kind and w.casefold() not in ignored)
    is_english = cache(lambda: Vocabulary(passage.prose for passage in story.passages.values()).is_english)
    for word, suspect in sorted(spellings.items()):
        if word in declared or word.casefold() in ignored:
            continue
        if not suspect.kind and lexicon.looks_english(word.lower()):
            continue
        near = process.extract(word, known, scorer=OSA.distance, score_cutoff=2, limit=None)
        meant = [
            spellings[other]
            for other, edits, _ in near
            if _is_close(word, other, edits)
            and _is_rarer(suspect, spellings[other], other in declared)
            and not _are_two_names(suspect, spellings[other])
            and (not _may_be_inflected(word, other) or is_english())
        ]
        if meant:
            yield _finding(suspect, max(meant, key=lambda spelling: len(spelling.uses)))


def _spellings(story: Story, bible: Bible) -> dict[str, _Spelling]:
    spellings: dict[str, _Spelling] = {}
    for passage in story.passages.values():
        for match in capitalised_words(passage.prose) if passage.role is not Role.CODE else ():
            word = match[0]
            is_plain = (
                len(word) > 2 and word.isalpha() and not passage.prose.startswith(("'t", "’t"), match.end())
            )
            if is_plain and not word.isupper() and word.lower() not in lexicon.TITLES:
                spellings.setdefault(word, _Spelling(word)).uses.append((passage, match.start()))
    for entity in bible.entities.values():
        for name in (entity.name, *entity.aliases):
            parts = [word for word in WORD.findall(name) if word in spellings]
            for word in parts:
                spellings[word].kind = spellings[word].kind or entity.kind
                spellings[word].company.update(part for part in parts if part != word)
    return spellings


def _is_close(word: str, other: str, edits: float) -> bool:
    shorter, longer = sorted((word.casefold(), other.casefold()), key=len)
    if shorter == longer or any(longer == shorter + ending for ending in _DERIVED if ending != shorter[-1]):
        return False
    if _sound(shorter) == _sound(longer):
        return True
    if len(word) <= SHORTEST and word.lower() in lexicon.GIVEN_NAMES:
        return False
    return len(shorter) >= SHORTEST and (edits == 1 or (len(shorter) >= LONG and word[0] == other[0]))


def _may_be_inflected(word: str, other: str) -> bool:
    """In many languages a name's ending changes with its part in the sentence."""
    return Prefix.distance(word, other) <= LONGEST_CASE_ENDING


def _sound(word: str) -> str:
    word = "".join(c for c in unicodedata.normalize("NFKD", word) if not unicodedata.combining(c))
    for letters, sound in _SOUNDS.items():
        word = word.replace(letters, sound)
    return re.sub(r"(.)\1", r"\1", word)


def _is_rarer(suspect: _Spelling, name: _Spelling, is_declared: bool) -> bool:
    slips, right = len(suspect.uses), len(name.uses)
    if slips == right:
        is_likely = len(name.word) >= SHORTEST_TIE or bool(suspect.company & name.company)
        return slips <= FEW and (is_declared or (is_likely and suspect.word > name.word))
    return slips < right and slips <= max(FEW, RARE_SHARE * right)


def _are_two_names(one: _Spelling, other: _Spelling) -> bool:
    """Maria Lopez is not Marie Curie, Bell is not Ball, and "Kian and Jian" are two people."""
    shares_a_name = bool(one.company & other.company)
    if not shares_a_name and one.company and other.company:
        return True
    if not shares_a_name and lexicon.is_english(one.word.lower()) and lexicon.is_english(other.word.lower()):
        return True
    if (one.word.lower() in lexicon.ATLAS or _is_only_a_place(one)) and other.kind is Kind.CHARACTER:
        return True
    beside = re.compile(
        rf"\b(?:{one.word}(?:,| and| or| to) {other.word}|{other.word}(?:,| and| or| to) {one.word})\b"
    )
    return any(beside.search(p.prose, max(0, at - SAME_BREATH), at + SAME_BREATH) for p, at in one.uses)


def _is_only_a_place(spelling: _Spelling) -> bool:
    return spelling.kind is Kind.PLACE and all(p.prose.endswith(" in ", 0, at) for p, at in spelling.uses)


def _finding(slip: _Spelling, name: _Spelling) -> TwoSidedFinding:
    quote = slip.quote()
    others = list(dict.fromkeys(passage.name for passage, _ in slip.uses if passage.name != quote.passage))
    elsewhere = some(others, PASSAGES_NAMED, "other passage")
    message = (
        f"“{slip.word}” ({_times(slip)}) may be a misspelling of “{name.word}” ({_times(name)}). "
        f"Correct it{f' here and in {elsewhere}' if elsewhere else ''}, "
        "or, if both are right, list them under “intended” in the canon file."
    )
    finding = Finding.at(quote, "name-typo", Severity.MINOR, message, quotes=(quote, name.quote()))
    one, other = ((s.word, *(f"{s.word} {w} {s.word}" for w in sorted(s.company))) for s in (slip, name))
    return TwoSidedFinding(finding, (one, other))


def _times(spelling: _Spelling) -> str:
    return {1: "once", 2: "twice"}.get(len(spelling.uses)) or counted(len(spelling.uses), "time")
