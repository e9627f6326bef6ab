"""Asking what a fact changes: who now has, lacks or knows something, and when its scene is."""

from pydantic import BaseModel

from storybible.cache.model import Deed
from storybible.llm.extract.asking import Asker
from storybible.llm.extract.attributes import MOST_TOKENS, Short, is_in
from storybible.llm.extract.checking import YES_OR_NO
from storybible.llm.extract.subjects import is_a_pronoun
from storybible.llm.extract.turns import about, asked, briefing
from storybible.text.dates import moment_in

# The least likelihoods at which a note tells of a deed, and a date is the scene's own.
DONE, PRESENT = 0.5, 0.55

_WORDS = {
    "takes": Deed.GAINS,
    "gives": Deed.LOSES,
    "loses": Deed.LOSES,
    "uses": Deed.USES,
    "destroyed": Deed.DESTROYS,
    "learns": Deed.LEARNS,
}
_OTHER = "other"
_DEEDS = briefing(
    "Sort the notes on a story. Answer with one word.\n"
    "takes: someone comes to have an object that can be carried\n"
    "gives: someone hands an object to another person\n"
    "loses: someone drops, sells, leaves or loses an object\n"
    "uses: someone does something with an object that they carry\n"
    "destroyed: an object is broken, burnt or gone for good\n"
    "learns: someone finds out, or is told, a piece of news\n"
    "other: anything else",
    {
        "Benno stole the key.": "takes",
        "Odile takes the road to Quill.": _OTHER,
        "Orm hands Odile a letter.": "gives",
        "Yusra unlocks the mill with the key.": "uses",
        "Benno shuts the gate.": _OTHER,
        "Odile finds out that the mill is sold.": "learns",
        "Orm loses his temper.": _OTHER,
        "The letter burns to ashes.": "destroyed",
        "Yusra says that it will rain.": _OTHER,
        "Benno leaves his lamp in the vault.": "loses",
        "Odile finds the window open.": _OTHER,
        "Orm lights the way with his lamp.": "uses",
        "The cart rolls toward the ditch.": _OTHER,
    }.items(),
)


class Parties(BaseModel):
    who: Short
    what: Short
    to: Short


_PARTIES = briefing(
    "Copy from a note who acts, the object or the news, and to whom it is given. Leave out what is not there.",
    [
        (note, dict(zip(Parties.model_fields, parties, strict=True)))
        for note, parties in {
            "Benno stole the iron key from the hook.": ("Benno", "the iron key", ""),
            "Orm hands Odile a letter.": ("Orm", "a letter", "Odile"),
            "Yusra unlocks the mill with the key.": ("Yusra", "the key", ""),
            "Orm tells Odile that the mill is sold.": ("Odile", "that the mill is sold", ""),
            "The letter burns to ashes.": ("", "The letter", ""),
        }.items()
    ],
)


def deed_in(statement: str, asker: Asker) -> Deed | None:
    chances = asker.word([*_DEEDS, *asked(statement)], [*_WORDS, _OTHER])
    return next((deed for word, deed in _WORDS.items() if chances and chances[word] >= DONE), None)


def parties_to(deed: Deed, statement: str, asker: Asker) -> Parties | None:
    """What is not in the statement's own words is not believed."""
    parties = asker.form([*_PARTIES, *asked(statement)], Parties, MOST_TOKENS)
    if not parties or not is_in(parties.what, statement) or is_a_pronoun(parties.what):
        return None
    if deed is not Deed.DESTROYS and (not is_in(parties.who, statement) or is_a_pronoun(parties.who)):
        return None
    return (
        parties
        if deed is Deed.LOSES and is_in(parties.to, statement)
        else parties.model_copy(update={"to": ""})
    )


def scene_date(statement: str, quote: str, asker: Asker) -> str | None:
    """Return a date that a statement and its quote both give, if the scene is set then."""
    moment, quoted = moment_in(statement), moment_in(quote)
    if not (moment and quoted and moment.parts == quoted.parts):
        return None
    question = f"Is {moment.text} the date of the present scene? Answer yes or no."
    chances = asker.word(about(quote, question), YES_OR_NO)
    return moment.text if chances and chances["yes"] >= PRESENT else None
