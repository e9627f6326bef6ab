"""Turns the bible's probable misspellings of names into findings."""

from collections.abc import Iterator

from storybible.bible.model import Bible
from storybible.continuity.intended import TwoSidedFinding
from storybible.continuity.statements import sentence_quote
from storybible.findings import kinds
from storybible.findings.model import Quote
from storybible.names.slips import Spelling
from storybible.story.model import Story
from storybible.wording import counted, some

PASSAGES_NAMED = 4
QUOTES_TRIED = 5
FEWEST_QUOTED_WORDS = 3


def name_typos(story: Story, bible: Bible) -> Iterator[TwoSidedFinding]:
    for slip, name in bible.slips:
        quote = _quote(slip, story)
        others = list(dict.fromkeys(use.passage for use in slip.uses if use.passage != quote.passage))
        elsewhere = some(others, PASSAGES_NAMED, "other passage")
        remedy = (
            f"Correct it here and in {elsewhere}, or, if both are right, list them under “intended” in the "
            "canon file."
        )
        finding = kinds.NAME_TYPO.finding(
            f"“{slip.word}” ({_times(slip)}) may be a misspelling of “{name.word}” ({_times(name)}).",
            *quote.place,
            subjects=[slip.word, name.word],
            remedy=remedy if elsewhere else "",
            is_doubtful=slip.is_spoken and not slip.company & name.company,
            quotes=(quote, _quote(name, story)),
        )
        yield TwoSidedFinding(finding, (slip.wordings, name.wordings))


def _quote(spelling: Spelling, story: Story) -> Quote:
    """Quote the first use that has a sentence around it, in preference to a link's label."""
    quotes = [
        sentence_quote(story.passages[use.passage], use.start, use.start + len(spelling.word))
        for use in spelling.uses[:QUOTES_TRIED]
    ]
    return next((quote for quote in quotes if len(quote.text.split()) >= FEWEST_QUOTED_WORDS), quotes[0])


def _times(spelling: Spelling) -> str:
    return {1: "once", 2: "twice"}.get(len(spelling.uses)) or counted(len(spelling.uses), "time")
