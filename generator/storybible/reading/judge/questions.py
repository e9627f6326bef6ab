"""The narrow questions that the judge puts to a chat model."""

from storybible.llm.client import Ollama
from storybible.reading.extract.checking import YES_OR_NO
from storybible.reading.extract.topics import NATURES
from storybible.reading.extract.turns import about, asked, briefing

PROMPT_VERSION = 2
# The least likelihoods at which a statement is lasting, and shows someone alive.
LASTING, ALIVE = 0.9, 0.5


def _pair(earlier: str, later: str) -> str:
    return f"A: {' '.join(earlier.split())}\nB: {' '.join(later.split())}"


_ERRORS = briefing(
    "A and B come from one story, and B comes later. Say whether the author has made a continuity error: B gives "
    "another version of a detail that A gives. It is no error if they tell of different things or moments, or if B "
    "tells of a change, a lie, a dream or a memory. Answer yes or no.",
    [
        (_pair(earlier, later), answer)
        for earlier, later, answer in (
            ("Tam had never left the island.", "Tam had spent his youth in the capital.", "yes"),
            ("Rolf mended the fence by the barn.", "Rolf, a cheerful man, came in to supper.", "no"),
            (
                "Edda, who kept the ferry with her brother Ivo, was up at dawn.",
                "Edda waved to her son Ivo.",
                "yes",
            ),
            ("Nia's uncle was a thief.", "Nia's mother was an honest woman.", "no"),
            ("Joss was a timid, quiet boy.", "Ten years at sea had made Joss loud and bold.", "no"),
            (
                "The mill at Dunn had four sails, and could be seen for miles.",
                "All six sails of the mill were turning.",
                "yes",
            ),
            ("Mab was born in Cray.", "Mab was sent to school in Dunn.", "no"),
            ("Cato was very old.", "Cato was no longer a young man.", "no"),
            ("Una had red hair.", "Una dreamed that her hair was black.", "no"),
            (
                "Hob opened the iron gate and went in.",
                "Hob leaned on the same gate, its wooden bars wet with dew.",
                "yes",
            ),
            ("Bea laughed and sat down.", "Bea stood at the window, weeping.", "no"),
            ("Wat had three sisters.", '"I have no sisters," Wat lied.', "no"),
        )
    ],
)


def is_lasting(text: str, ollama: Ollama) -> bool:
    return ollama.ask_word([*NATURES, *asked(text)], ("happening", "lasting"))["lasting"] >= LASTING


def chance_of_an_error(earlier: str, later: str, ollama: Ollama) -> float:
    return ollama.ask_word([*_ERRORS, *asked(_pair(earlier, later))], YES_OR_NO)["yes"]


def shows_alive(name: str, sentence: str, ollama: Ollama) -> bool:
    question = f"Is {name} there in person, and doing something? Answer yes or no."
    return ollama.ask_word(about(sentence, question), YES_OR_NO)["yes"] >= ALIVE
