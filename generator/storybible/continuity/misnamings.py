"""Finds someone who is once given another first name or title, where the story has no relative to account for it."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from storybible.bible.model import Bible
from storybible.continuity import english
from storybible.continuity.intended import TwoSidedFinding
from storybible.continuity.statements import sentence_quote
from storybible.findings import kinds
from storybible.grouping import grouped
from storybible.names.forms import Form
from storybible.names.given_names import is_clipping, nicknames_of
from storybible.names.model import Kind
from storybible.names.slips import ESTABLISHED
from storybible.story.model import Passage, Story
from storybible.text import lexicon
from storybible.text.words import NameMention, words

# In characters. Someone who is named this near is someone else.
SIDE_BY_SIDE = 300

# Nobody has two titles of one set at a time. Anyone may also be "Mr.", "Sir" or "Aunt".
_EXCLUSIVE_TITLES = (
    lexicon.word_set("miss missus"),
    lexicon.word_set("madame mademoiselle"),
    lexicon.word_set("""
        doctor professor reverend judge private corporal sergeant lieutenant captain major colonel general
        admiral commander constable inspector"""),
)
_ACCOUNTED_FOR = re.compile(rf"\b(?:{'|'.join(lexicon.RELATIONS)}|promot\w+|married|family)s?\b")
_INTRODUCED = re.compile(r"\b(?:an?|one|another|other|certain|named|called|young|old) $", re.IGNORECASE)

_Use = tuple[Passage, NameMention]


@dataclass(frozen=True)
class _Spelling:
    form: Form
    uses: Sequence[_Use]

    @property
    def given(self) -> str:
        return self.form.core[0].casefold() if self.form.core[1:] else ""

    @property
    def gender(self) -> str:
        for titles, gender in ((lexicon.MALE_TITLES, "he"), (lexicon.FEMALE_TITLES, "she")):
            if self.form.titles & titles:
                return gender
        return lexicon.census_names().get(self.given, "").strip("-")


def misnamings(story: Story, bible: Bible) -> Iterator[TwoSidedFinding]:
    spellings = _spellings(story, bible)
    word_uses = Counter(word for each in spellings for word in words(each.form.text) for _ in each.uses)
    families = grouped((each.form.core[-1].casefold(), each) for each in spellings if each.form.core)
    misspelt = {slip.wrong.word for slip in bible.slips}
    for family in families.values():
        for odd in (each for each in family if len(each.uses) == 1 and misspelt.isdisjoint(each.form.words)):
            if odd.given:
                rivals = _with_another_given_name(odd, family) if word_uses[odd.given] == 1 else []
            else:
                rivals = _with_another_title(odd, family)
            if sum(len(each.uses) for each in rivals) >= ESTABLISHED and not _is_someone_else(odd, rivals):
                yield _finding(odd, max(rivals, key=lambda each: len(each.uses)))


def _spellings(story: Story, bible: Bible) -> list[_Spelling]:
    people = [entity.name for entity in bible.entities.values() if entity.kind is Kind.CHARACTER]
    people += [candidate.name for candidate in bible.candidates if candidate.kind is Kind.CHARACTER]
    uses = ((story.passages[name], mention) for person in people for name, mention in bible.uses_of(person))
    by_words = grouped((tuple(p.prose[m.start : m.end].split()), (p, m)) for p, m in uses)
    return [_Spelling(Form(said), found) for said, found in by_words.items()]


def _with_another_given_name(odd: _Spelling, family: Sequence[_Spelling]) -> list[_Spelling]:
    """Return the spellings of the family's only other given name of that gender."""
    rivals = [each for each in family if each is not odd and each.given and each.gender in ("", odd.gender)]
    if not odd.gender or len({each.given for each in rivals}) != 1:
        return []
    usual = rivals[0].given
    if usual in nicknames_of(odd.given) or is_clipping(odd.given, usual):
        return []
    return [each for each in rivals if each.gender and each.form.titles == odd.form.titles]


def _with_another_title(odd: _Spelling, family: Sequence[_Spelling]) -> list[_Spelling]:
    """Return the spellings with the family's only other title of that set."""
    if "missus" in odd.form.titles and any(each.gender == "he" for each in family):
        return []  # His wife.
    exclusive = next((titles for titles in _EXCLUSIVE_TITLES if titles & odd.form.titles), frozenset())
    rivals = [each for each in family if each is not odd and each.form.titles & exclusive]
    titles = {each.form.titles & exclusive for each in rivals}
    return rivals if len(titles) == 1 and odd.form.titles & exclusive not in titles else []


def _is_someone_else(odd: _Spelling, rivals: Sequence[_Spelling]) -> bool:
    passage, (_, start, end) = odd.uses[0]
    sentence = sentence_quote(passage, start, end).text.lower()
    if _ACCOUNTED_FOR.search(sentence) or english.TRANSFORMATION.search(sentence):
        return True
    is_beside = (p is passage and abs(m.start - start) < SIDE_BY_SIDE for r in rivals for p, m in r.uses)
    return any(is_beside) or bool(_INTRODUCED.search(passage.prose, max(start - 10, 0), start))


def _finding(odd: _Spelling, usual: _Spelling) -> TwoSidedFinding:
    firsts = (each.uses[0] for each in (odd, usual))
    quotes = tuple(sentence_quote(passage, mention.start, mention.end) for passage, mention in firsts)
    finding = kinds.NAME_TYPO.finding(
        f"“{odd.form.text}” is named only once, and may be a slip for “{usual.form.text}”.",
        *quotes[0].place,
        subjects=[odd.form.text, usual.form.text],
        is_doubtful=True,
        quotes=quotes,
    )
    return TwoSidedFinding(finding, ((odd.form.text,), (usual.form.text,)))
