"""Asking what sort of fact a statement is. A small model chooses well between a few answers, and badly among many."""

from storybible.cache.model import FactType
from storybible.llm.extract.asking import Asker
from storybible.llm.extract.checking import YES_OR_NO
from storybible.llm.extract.turns import about, asked, briefing
from storybible.llm.ollama.client import Messages

# The least likelihoods at which a statement is trivial, is a happening, and lies in the past.
TRIVIAL, HAPPENING, PAST = 0.4, 0.75, 0.95

NATURES = briefing(
    "Say whether a note on a story tells of something lasting (who someone is, a relationship, a place, a rule) "
    "or something happening (what is done, said or felt at one moment). Answer with one word.",
    {
        "Yusra looks up and sighs.": "happening",
        "Yusra has run the mill for twenty years.": "lasting",
        "Benno is waiting in the kitchen.": "happening",
        "Odile married a sailor.": "lasting",
        "Benno stole the key.": "happening",
        "Only salt water can put out a witch's lamp.": "lasting",
        "Orm gives Odile a letter.": "happening",
        "Odile is afraid of dogs.": "lasting",
    }.items(),
)
_WORTH = briefing(
    "Sort the notes on a story. Answer with one word.\n"
    "fact: it stays true: who someone is, their ties, their past, a place, a thing, a rule\n"
    "event: it changes things: a death, injury, gain, loss, discovery, decision, arrival or departure\n"
    "trivia: it is soon over: a gesture, a mood, small talk, where someone stands, the weather, or a remark "
    "on the text",
    {
        "Yusra looked up and sighed.": "trivia",
        "Yusra has run the mill for twenty years.": "fact",
        "Benno stole the key.": "event",
        "Benno was waiting in the kitchen.": "trivia",
        "Odile married a sailor.": "fact",
        "The harvest was talked about.": "trivia",
        "Only salt water can put out a witch's lamp.": "fact",
        "Orm gives Odile a letter.": "event",
        "Odile is annoyed with Orm.": "trivia",
        "The mill has a slate roof.": "fact",
        "Odile learns that the mill is sold.": "event",
        "Orm is the hero of this chapter.": "trivia",
        "Odile is afraid of dogs.": "fact",
        "Yusra was thinking about her brother's farm.": "trivia",
    }.items(),
)
_LASTING_TYPES = {
    "relationship": FactType.RELATIONSHIP,
    "description": FactType.IDENTITY,
    "setting": FactType.SETTING,
    "law": FactType.WORLD_RULE,
}
_LASTING = briefing(
    "Say what a note on a story tells of. Answer with one word.\n"
    "relationship: how two people are tied: family, marriage, friendship, service or debt\n"
    "description: one person's work, age, looks, health, habits or home\n"
    "setting: what a place or an object is like\n"
    "law: a rule, a custom, or how nature or magic works",
    {
        "Benno is Yusra's nephew.": "relationship",
        "Yusra has run the mill for twenty years.": "description",
        "Quill is a grim little port.": "setting",
        "Odile married a sailor.": "relationship",
        "Only salt water can put out a witch's lamp.": "law",
        "The key is made of iron.": "setting",
        "The captain's brother is Orm.": "relationship",
        "Odile is afraid of dogs.": "description",
        "Nobody may go out after dark.": "law",
    }.items(),
)


def is_happening(statement: str, asker: Asker) -> bool | None:
    return _reaches(HAPPENING, [*NATURES, *asked(statement)], ("happening", "lasting"), asker)


def is_trivial(statement: str, asker: Asker) -> bool | None:
    return _reaches(TRIVIAL, [*_WORTH, *asked(statement)], ("trivia", "fact", "event"), asker)


def is_history(happening: str, quote: str, asker: Asker) -> bool | None:
    question = f"Statement: {happening}\n\nDid this happen years before the present scene? Answer yes or no."
    return _reaches(PAST, about(quote, question), YES_OR_NO, asker)


def lasting_type(statement: str, asker: Asker) -> FactType | None:
    chances = asker.word([*_LASTING, *asked(statement)], list(_LASTING_TYPES))
    return _LASTING_TYPES[max(chances, key=chances.__getitem__)] if chances else None


def _reaches(least: float, question: Messages, options: tuple[str, ...], asker: Asker) -> bool | None:
    """Tell whether the first option is at least so likely."""
    chances = asker.word(question, options)
    return chances[options[0]] >= least if chances else None
