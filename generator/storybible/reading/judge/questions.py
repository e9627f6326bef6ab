"""The narrow questions that the judge puts to a chat model."""

from storybible.llm.client import Ollama
from storybible.reading.extract.checking import YES_OR_NO
from storybible.reading.extract.topics import NATURES
from storybible.reading.extract.turns import about, asked, briefing

PROMPT_VERSION = 2
# The least likelihoods at which a statement is lasting, and shows someone alive.
LASTING, ALIVE = 0.9, 0.8


def _pair(earlier: str, later: str) -> str:
    return f"A: {' '.join(earlier.split())}\nB: {' '.join(later.split())}"


_BOTH_TRUE = briefing(
    "A and B come from one story, and B comes later. Can both be true? Things may have changed in between, and the "
    "two may be about different matters. Answer yes or no.",
    [
        (_pair(earlier, later), answer)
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
    ],
)


def is_lasting(text: str, ollama: Ollama) -> bool:
    return ollama.ask_word([*NATURES, *asked(text)], ("happening", "lasting"))["lasting"] >= LASTING


def chance_of_an_error(earlier: str, later: str, ollama: Ollama) -> float:
    return ollama.ask_word([*_BOTH_TRUE, *asked(_pair(earlier, later))], YES_OR_NO)["no"]


def shows_alive(name: str, sentence: str, ollama: Ollama) -> bool:
    question = f"Does {name} themself do something in this passage? Answer yes or no."
    return ollama.ask_word(about(sentence, question), YES_OR_NO)["yes"] >= ALIVE
