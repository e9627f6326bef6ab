"""Turns the bible's doubtful joins into findings."""

from collections.abc import Iterator

from storybible.bible.model import Bible
from storybible.continuity.statements import sentence_quote
from storybible.findings import kinds
from storybible.findings.model import Finding, Quote
from storybible.names.model import Tie
from storybible.story.model import Story

_REASONS = {
    Tie.STATED: "One is given as another name for the other",
    Tie.SAME: "They are the same name",
    Tie.SHORTENED: "One is the other, shortened",
    Tie.GIVEN: "They share a first name",
    Tie.SURNAME: "They share a surname",
    Tie.TITLE: "They have the same title",
    Tie.NICKNAME: "One is a usual short form of the other",
    Tie.CLIPPING: "One looks like a short form of the other",
    Tie.NONE: "When someone calls to one of them, the other answers",
}


def doubtful_joins(story: Story, bible: Bible) -> Iterator[Finding]:
    for name, other, tie in bible.doubtful_joins:
        quotes = tuple(filter(None, (_first_use(each, story, bible) for each in (name, other))))
        if quotes:
            yield kinds.SAME_PERSON.finding(
                f"“{name}” may be {other}. {_REASONS[tie]}, but the story shows too little to be sure.",
                *quotes[0].place,
                subjects=[name, other],
                quotes=quotes,
                is_doubtful=True,
            )


def _first_use(name: str, story: Story, bible: Bible) -> Quote | None:
    for passage, mention in bible.uses_of(name):
        return sentence_quote(story.passages[passage], mention.start, mention.end)
    return None
