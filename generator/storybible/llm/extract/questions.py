"""Every question that `extract` asks, each with its thresholds.

The thresholds were fitted to SmolLM3-3B. Examples are few, as a long prefix slows every request after it.
"""

from typing import Annotated

from pydantic import BaseModel, Field

from storybible.llm.questions import Choice, Form
from storybible.names.model import Kind

PROMPT_VERSION = 4
LONGEST_NOTE = 160
TOKENS_FOR_A_NOTE = 40

# Limits in a schema steer the model, and are no reason to refuse its reply.
_Phrase = Annotated[str, Field(json_schema_extra={"maxLength": 60})]
Note = Annotated[str, Field(json_schema_extra={"maxLength": LONGEST_NOTE})]


class Notes(BaseModel):
    facts: list[Note]
    summary: str = ""


class WorkedExample(BaseModel):
    passage: str
    facts: list[str]
    summary: str


class Phrase(BaseModel):
    answer: _Phrase


class Line(BaseModel):
    sentence: Note


class Subject(BaseModel):
    about: _Phrase
    rule: bool = False


class Details(BaseModel):
    """Every key is optional, so that most replies take two tokens."""

    role: _Phrase = ""
    age: _Phrase = ""
    home: _Phrase = ""
    birthplace: _Phrase = ""
    eyes: _Phrase = ""
    hair: _Phrase = ""
    dead: bool = False
    past: bool = False


class Tie(BaseModel):
    """`who` is the `role` of `of`."""

    who: _Phrase
    role: _Phrase
    of: _Phrase


class Parties(BaseModel):
    who: _Phrase
    what: _Phrase
    to: _Phrase


NOTES_INSTRUCTION = (
    "You take notes for a story bible. Note who people are, their age, looks, work, home, family, belongings and "
    "past; what places and things are like; the rules of the world; and what changes for good. Skip gestures, "
    "feelings, questions and small talk. Each note is one short sentence with one fact, in the passage's own "
    "words, with names in place of pronouns. Note only what the passage says. End with a very short summary."
)
NOTES_WORDING = "Passage:\n{}\n\nNote the facts in this passage{}."
NOTES_EXAMPLES = (
    WorkedExample(
        passage="Yusra looked up and sighed. She had been the miller of Quill for thirty years, and the damp stone "
        "tower was her home. Her nephew Benno, a thin lad of twelve, shook out his coat. “Is it raining?” she "
        "asked. “A little.” He sat down by the fire, and wondered how to tell her. “Odile has stolen your key. "
        "She is going to sell it to Orm.” Yusra rubbed her scarred arm. Nobody in Quill may go out after dark, "
        "so she only bolted the door.",
        facts=[
            "Yusra has been the miller of Quill for thirty years.",
            "Yusra lives in a damp stone tower.",
            "Benno is Yusra's nephew.",
            "Benno is twelve.",
            "Benno is thin.",
            "Odile has stolen Yusra's key.",
            "Yusra has a scarred arm.",
            "Nobody in Quill may go out after dark.",
        ],
        summary="Benno tells Yusra that Odile has stolen her key.",
    ),
    WorkedExample(
        passage="“What a night!” cried Orm, and sat down. Odile poured the tea, and did not know what to say. "
        "“You are very kind,” he said, stroking his red beard. “Am I? I was a guard once, and nobody said so "
        "then.” She smiled, and gave him her father's map.",
        facts=["Orm has a red beard.", "Odile was once a guard.", "Odile gives Orm her father's map."],
        summary="Odile gives Orm a map.",
    ),
)

LANGUAGE = Form(
    wording='Name the language of this passage, in English. Reply in JSON: {{"answer": ...}}',
    form=Phrase,
    max_tokens=40,
)
TRANSLATION = Form(
    wording="{}\n\nTranslate the values into {}. Keep the JSON keys.", form=WorkedExample, max_tokens=900
)

WORTH = Choice(
    instruction="Sort the notes on a story. Answer with one word.\n"
    "fact: it stays true: who someone is, their looks, family, belongings or past, what a place is like, a rule\n"
    "event: it changes the story: a death, injury, gift, theft, loss, promise, kiss or discovery\n"
    "trivia: it is soon over: a movement, a meal, a mood, a thought, a question or a remark",
    examples={
        "Yusra looks up and sighs.": "trivia",
        "Yusra has run the mill for twenty years.": "fact",
        "Benno steals the key.": "event",
        "Benno asks Odile about the harvest.": "trivia",
        "Odile is married to a sailor.": "fact",
        "Orm goes into the kitchen and lights the stove.": "trivia",
        "Only salt water can put out a witch's lamp.": "fact",
        "Orm gives Odile a letter.": "event",
        "Odile is annoyed with Orm.": "trivia",
        "The mill has a slate roof.": "fact",
        "Odile learns that the mill is sold.": "event",
        "Orm says that he was born in Quill.": "fact",
    },
    options=("trivia", "fact", "event"),
    thresholds={"fact": 0.6, "event": 0.8},
)
# A note that is torn between "fact" and "event" reaches neither threshold. It is kept below this chance of "trivia".
SURELY_NOT_TRIVIA = 0.15
# The chance of "fact" that a description needs if its subject has no name. Most of those are scenery.
WORTH_IF_NAMELESS = 0.9

# The statement comes last, so that the question too is read only once for a piece.
TRUTH = Choice(wording="Does the passage say or imply this? Answer yes or no.\n{}", thresholds={"yes": 0.75})
# A note on speech needs more, as a small model often mistakes who is speaking, and of whom.
TRUTH_IF_SPOKEN = 0.93
# A passage of one sentence is not read again, so here the question can come last, which is more exact.
ENTAILS = Choice(
    wording="Statement: {}\nIs the statement true, according to the passage? Answer yes or no.",
    thresholds={"yes": 0.9},
)
TENSION = Choice(
    wording="How tense is this passage, from 0 (peaceful) to 9 (a struggle for life)? Answer with one digit.",
    options=tuple("0123456789"),
)
KIND = Choice(
    wording="Is “{}” a person, a location or a thing? Answer with one word.",
    options=("person", "location", "thing"),
    thresholds={"person": 0.4, "location": 0.4, "thing": 0.4},
)
KINDS = {"person": Kind.CHARACTER, "location": Kind.PLACE, "thing": Kind.THING}
# A name that the text leaves in doubt is often no name at all, so these must be far surer.
NAME_KIND = Choice(
    wording=KIND.wording, options=KIND.options, thresholds={"person": 0.995, "location": 0.995}
)
SAME_PERSON = Choice(
    wording="In this passage, are “{}” and “{}” the same person? Answer yes or no.", thresholds={"yes": 0.9}
)
LONG_AGO = Choice(
    wording="Does this tell of something that happened months or years ago? Answer yes or no.",
    thresholds={"yes": 0.8},
)
SCENE_DATE = Choice(
    wording="Is {} the date of the present scene? Answer yes or no.", thresholds={"yes": 0.55}
)

_DEEDS = {
    "Benno steals the key.": "takes",
    "Odile takes the road to Quill.": "other",
    "Orm hands Odile a letter.": "gives",
    "Yusra unlocks the mill with the key.": "uses",
    "Odile finds out that the mill is sold.": "learns",
    "The letter burns to ashes.": "destroyed",
    "Benno leaves his lamp in the vault.": "loses",
    "Orm is hanged.": "killed",
    "Odile ran away to sea as a girl.": "past",
}
DEED = Choice(
    instruction=f"Say what happens in a note on a story. Answer with one word: {', '.join(_DEEDS.values())}.",
    examples=_DEEDS,
    options=tuple(_DEEDS.values()),
    thresholds=dict.fromkeys(_DEEDS.values(), 0.5),
)

SUBJECT = Form(
    instruction="Copy from a note who or what it is about. Say if it is a law or a general rule.",
    examples={
        "The roof of the old mill leaks.": {"about": "the old mill"},
        "Only salt water can put out a witch's lamp.": {"about": "a witch's lamp", "rule": True},
        "There is a well in the yard.": {"about": "a well"},
    },
    form=Subject,
    max_tokens=40,
)
# Half of what `SUBJECT` calls a rule is none. This only confirms it, so a low chance is enough.
RULE = Choice(
    instruction="Say what kind of sentence a note on a story is. Answer with one word.\n"
    "rule: what always happens, or what everyone must, may or cannot do\n"
    "report: what one thing or group is like, or what it does once",
    examples={
        "Only salt water can put out a witch's lamp.": "rule",
        "Three carts stand in the yard.": "report",
        "Wolves hunt at dusk.": "rule",
        "The key was made for the first miller.": "report",
        "Nobody may go out after dark.": "rule",
        "The bridge is shut for a week.": "report",
    },
    options=("rule", "report"),
    thresholds={"rule": 0.1},
)
DETAILS = Form(
    instruction="Copy from a note the person's role (a job, rank or relation), age, home, birthplace, eyes or hair. "
    "Say if they are dead, or if it tells of their past. Leave out what the note does not give.",
    examples={
        "Yusra is sixty years old.": {"age": "sixty"},
        "Orm is the only smith in Quill.": {"role": "smith"},
        "Odile is proud and owns two boats.": {},
        "Odile is married to Orm.": {"role": "wife"},
        "Odile ran away to sea as a girl.": {"past": True},
        "Orm was hanged last spring.": {"dead": True},
        "Benno is a ship's cook from Dunn.": {"role": "ship's cook"},
    },
    form=Details,
    max_tokens=80,
)
TIE = Form(
    instruction="Say who is what to whom. Copy the names from the note, and give the role as one English noun.",
    examples={
        "Benno is Yusra's nephew.": {"who": "Benno", "role": "nephew", "of": "Yusra"},
        "Orm has a sister called Odile.": {"who": "Odile", "role": "sister", "of": "Orm"},
    },
    form=Tie,
    max_tokens=80,
)
PARTIES = Form(
    instruction="Copy from a note who acts, the object or the news, and to whom it is given, if anyone.",
    examples={
        "Benno stole the iron key from the hook.": {"who": "Benno", "what": "the iron key", "to": ""},
        "Orm hands Odile a letter.": {"who": "Orm", "what": "a letter", "to": "Odile"},
        "Orm tells Odile that the mill is sold.": {"who": "Odile", "what": "that the mill is sold", "to": ""},
    },
    form=Parties,
    max_tokens=80,
)

_IN_JSON = 'Reply in JSON: {{"sentence": ...}}'
SUMMARY = Form(
    wording=f"Sum up this passage in one very short {{}} sentence, under ten words. {_IN_JSON}",
    form=Line,
    max_tokens=120,
)
PROFILE = Form(
    wording=f"Say all of this in one short sentence, in the same language. Add nothing. {_IN_JSON}",
    form=Line,
    max_tokens=120,
)
