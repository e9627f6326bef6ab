"""Having a model write a beat sheet out as prose, and checking that every beat is there, in order."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field

from storybible.arcs.sheets.model import BeatSheet
from storybible.arcs.sheets.prompt import prose_prompt
from storybible.llm.narrate.reply import passages_in, tells
from storybible.llm.ollama.client import FEWEST_BYTES_PER_TOKEN, Ollama
from storybible.llm.ollama.errors import ModelError, TooLongError

# Half as much again as the words that are asked for, as models run long.
TOKENS_PER_WORD = 2
SPARE_TOKENS = 200
TEMPERATURE = 0.4

_ONLY_THIS = "Write this one beat and nothing else. It must show this happening: {}"


@dataclass
class Narration:
    """By beat number: the paragraphs of each beat that was told, and why each of the rest was not."""

    told: dict[int, list[str]] = field(default_factory=dict)
    failures: dict[int, str] = field(default_factory=dict)


def narrate(
    sheet: BeatSheet, ollama: Ollama, words_per_beat: int, announce: Callable[[Sequence[int], bool], None]
) -> Narration:
    """Ask for as many beats at a time as fit, then once more for each that is missing, on its own.

    `announce` is told which beats are about to be asked for, and whether it is for the second time.
    """
    ollama.check()
    narrator = _Narrator(sheet, ollama, words_per_beat, announce)
    for part in narrator.parts():
        narrator.ask(part)
    for number in sorted(narrator.result.failures):
        narrator.ask([number], again=True)
    return narrator.result


@dataclass
class _Narrator:
    sheet: BeatSheet
    ollama: Ollama
    words: int
    announce: Callable[[Sequence[int], bool], None]
    result: Narration = field(default_factory=Narration)

    def parts(self) -> Iterator[list[int]]:
        part: list[int] = []
        for number in range(1, len(self.sheet.beats) + 1):
            if part and not self._fits([*part, number]):
                yield part
                part = []
            part.append(number)
        yield part

    def ask(self, numbers: Sequence[int], *, again: bool = False) -> None:
        self.announce(numbers, again)
        prompt = prose_prompt(self.sheet, numbers, words_per_beat=self.words)
        if again:
            prompt += "\n\n" + _ONLY_THIS.format(self.sheet.beats[numbers[0] - 1].description)
        try:
            reply = self.ollama.ask_text(
                [{"role": "user", "content": prompt}], max_tokens=self._room(numbers), temperature=TEMPERATURE
            )
        except ModelError as error:
            if isinstance(error, TooLongError) and (half := len(numbers) // 2):
                self.ask(numbers[:half])
                self.ask(numbers[half:])
            else:
                self.result.failures |= dict.fromkeys(numbers, f"{error.problem} {error.remedy}")
            return
        passages = passages_in(reply, numbers, prompt)
        for number in numbers:
            if not passages.get(number):
                self.result.failures[number] = "The model left it out, or told it out of order."
            elif not tells(passages[number], self.sheet, self.sheet.beats[number - 1]):
                self.result.failures[number] = "The model wrote about something else."
            else:
                self.result.told[number] = passages[number]
                self.result.failures.pop(number, None)

    def _room(self, numbers: Sequence[int]) -> int:
        return TOKENS_PER_WORD * self.words * len(numbers) + SPARE_TOKENS

    def _fits(self, numbers: Sequence[int]) -> bool:
        prompt = prose_prompt(self.sheet, numbers, words_per_beat=self.words)
        return len(prompt.encode()) / FEWEST_BYTES_PER_TOKEN + self._room(numbers) <= self.ollama.context
