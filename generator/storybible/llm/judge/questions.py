"""The narrow questions that the judge puts to a chat model."""

from typing import Annotated

from pydantic import BaseModel, Field

from storybible.llm.questions import Choice, Form

PROMPT_VERSION = 3

_Words = Annotated[str, Field(json_schema_extra={"maxLength": 80})]


class Difference(BaseModel):
    """A question that two statements answer differently."""

    question: _Words
    A: _Words
    B: _Words


def pair(earlier: str, later: str) -> str:
    return f"A: {' '.join(earlier.split())}\nB: {' '.join(later.split())}"


BOTH_TRUE = Choice(
    instruction="A and B come from one story, and B comes later. Can both be true? Things may have changed in "
    "between, and the two may be about different matters. Answer yes or no.",
    examples={
        pair(earlier, later): answer
        for earlier, later, answer in (
            ("Tam was born in Cray.", "Tam was born in Dunn.", "no"),
            ("The mill door is always locked.", "Rolf finds the mill door open.", "yes"),
            ("Edda is the miller's apprentice.", "Edda was the miller for thirty years.", "yes"),
            ("Ivo is Edda's brother.", "Edda waved to her son Ivo.", "no"),
            ("Dunn lies ten miles from Cray.", "Quill lies three miles up the river.", "yes"),
            ("Joss had never learnt to swim.", "Joss had swum since he was a boy.", "no"),
            ("Mab is a weaver.", "Mab is Hob's landlady.", "yes"),
            ("The mill has four sails.", "All six sails of the mill were turning.", "no"),
            ("The town had had no salt for a month.", "There was salt on every table.", "yes"),
            ("Cato was a tiny man.", "Cato, a giant of a man, came in.", "no"),
            ("Bea knows every lane in Cray.", "Bea is lost in the fog.", "yes"),
            ("Wat's parents keep a shop.", "Wat had been an orphan from birth.", "no"),
        )
    },
    # It decides alone only where there is no entailment model.
    thresholds={"no": 0.85},
)
WHAT_DIFFERS = Form(
    instruction="A and B come from one story. Write one short question that both A and B answer, but "
    "differently, and give both answers. If there is none, write none.",
    examples={
        pair(earlier, later): {"question": question, "A": first, "B": second}
        for earlier, later, question, first, second in (
            (
                "Tam, who was born in Cray, had never seen the sea.",
                "Tam often spoke of his native Dunn.",
                "Where was Tam born?",
                "Cray",
                "Dunn",
            ),
            (
                "Rolf sat down on the bench.",
                "Rolf ran across the yard.",
                "What is Rolf doing now?",
                "sitting",
                "running",
            ),
            (
                "Edda came in with her brother Ivo.",
                "Edda waved to her son Ivo.",
                "How is Ivo related to Edda?",
                "brother",
                "son",
            ),
            ("Dunn lies ten miles from Cray.", "Quill lies three miles up the river.", "none", "", ""),
            (
                "They crossed the old stone bridge at noon.",
                "The planks of the wooden bridge creaked.",
                "What is the bridge made of?",
                "stone",
                "wood",
            ),
            (
                "The mill door is locked.",
                "Rolf finds the mill door open.",
                "Is the mill door open now?",
                "no",
                "yes",
            ),
            (
                "Joss had never learnt to swim.",
                "Joss, a swimmer since boyhood, dived in.",
                "Has Joss always been able to swim?",
                "no",
                "yes",
            ),
            ("Mab is a weaver.", "Mab is Hob's landlady.", "none", "", ""),
            (
                "Bea put the lamp on the table.",
                "Bea carried the lamp upstairs.",
                "Where is the lamp now?",
                "on the table",
                "upstairs",
            ),
            (
                "The mill turned its four sails.",
                "All six sails of the mill were torn.",
                "How many sails has the mill?",
                "four",
                "six",
            ),
            ("Wat drinks every night.", "Years later Wat gave up drink.", "Does Wat drink now?", "yes", "no"),
            ("“Come here!” said Cato.", "“What a night!”", "none", "", ""),
        )
    },
    form=Difference,
    max_tokens=100,
)
FIXED = Choice(
    instruction="Each line has a question about a story, and two answers. Say fixed if the question has one "
    "true answer for the whole story (family, origin, looks, a count, a material, a location of a building, a "
    "date, the past). Say passing if its answer changes from scene to scene. Answer with one word.",
    examples={
        "Where was Tam born? (Cray / Dunn)": "fixed",
        "What is Rolf doing now? (sitting / running)": "passing",
        "Who is Ivo? (Edda's brother / Edda's son)": "fixed",
        "Where is the lamp now? (on the table / upstairs)": "passing",
        "What kind of bridge is it? (stone / wooden)": "fixed",
        "What did Cato say? (come here / nothing)": "passing",
        "Is the door open? (no / yes)": "passing",
        "Which town is the inn in? (Quill / Dunn)": "fixed",
        "Who has the key? (Bea / Hob)": "passing",
        "How many sails has the mill? (four / six)": "fixed",
        "Does Wat still drink? (yes / no)": "passing",
        "Why did Mab leave home? (to marry / to find work)": "fixed",
        "What happened to the boat? (it sank / it was raised)": "passing",
        "What is Joss like? (tall / tiny)": "fixed",
    },
    wording="{} ({} / {})",
    options=("fixed", "passing"),
)
SOON_CHANGES = Choice(
    instruction="Each line is a question about a story. Would its answer be different from one hour to the next? "
    "Answer yes or no.",
    examples={
        "Where was Tam born?": "no",
        "What is Rolf doing now?": "yes",
        "Who is Ivo?": "no",
        "Where is the lamp?": "yes",
        "What is the bridge made of?": "no",
        "What did Cato say?": "yes",
        "Is the door open?": "yes",
        "Which town is the inn in?": "no",
        "Who has the key?": "yes",
        "How many sails has the mill?": "no",
        "Does Wat still drink?": "yes",
        "Why did Mab leave home as a girl?": "no",
        "What happened to the boat?": "yes",
        "Does Joss have a sister?": "no",
        "What did Hob do?": "yes",
        "Does Bea speak French?": "no",
    },
)
NATURE = Choice(
    instruction="Say whether a note on a story tells of something lasting (who someone is, a relationship, a place, "
    "a rule) or something happening (what is done, said or felt at one moment). Answer with one word.",
    examples={
        "Yusra looks up and sighs.": "happening",
        "Yusra has run the mill for twenty years.": "lasting",
        "Benno is waiting in the kitchen.": "happening",
        "Odile married a sailor.": "lasting",
        "Benno stole the key.": "happening",
        "Only salt water can put out a witch's lamp.": "lasting",
        "Orm gives Odile a letter.": "happening",
        "Odile is afraid of dogs.": "lasting",
    },
    options=("happening", "lasting"),
    thresholds={"lasting": 0.9},
)
ALIVE = Choice(
    wording="Does {} themself do something in this passage? Answer yes or no.", thresholds={"yes": 0.8}
)
