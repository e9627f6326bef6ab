"""Finds a passage's language, so that its facts are written in the same."""

from storybible.llm.extract import questions
from storybible.llm.questions import Task
from storybible.story.model import Passage
from storybible.text.lexicon import FUNCTION_WORDS
from storybible.text.words import words

# The language of the questions and their examples.
ENGLISH = "English"
# About half of English prose is function words. Other languages share a few of them by chance.
PLAINLY_ENGLISH = 0.25
SAMPLE_LENGTH = 300


def language_of(passage: Passage) -> Task[str | None]:
    told = words(passage.prose[: 10 * SAMPLE_LENGTH])
    if sum(word in FUNCTION_WORDS for word in told) >= PLAINLY_ENGLISH * len(told):
        return ENGLISH
    reply = yield from questions.LANGUAGE.ask(passage=" ".join(passage.prose[:SAMPLE_LENGTH].split()))
    if reply is None:
        return None
    name = reply.answer.strip(" .").title()
    return name if name and ENGLISH not in name else ENGLISH
