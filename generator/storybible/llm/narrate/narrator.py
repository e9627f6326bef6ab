"""Asks a model for a beat sheet's prose in batches, and retries the beats that it misses."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field

from storybible.arcs.sheets.model import BeatSheet
from storybible.arcs.sheets.prompt import prose_prompt
from storybible.llm.narrate.reply_parser import covers_beat, split_into_beats
from storybible.llm.ollama.client import MIN_BYTES_PER_TOKEN, Ollama
from storybible.llm.ollama.errors import ModelError, TooLongError

# English takes about 1.3, and models overrun the length that they are asked for.
TOKENS_PER_WORD = 2
SPARE_TOKENS = 200
TEMPERATURE = 0.4

_ONLY_THIS = "Write this one beat and nothing else. It must show this happening: {}"


@dataclass
class Narration:
    """By beat number: the paragraphs of each beat that succeeded, and the reason for each that failed."""

    told: dict[int, list[str]] = field(default_factory=dict)
    failures: dict[int, str] = field(default_factory=dict)


def narrate(
    sheet: BeatSheet, ollama: Ollama, words_per_beat: int, announce: Callable[[Sequence[int], bool], None]
) -> Narration:
    """Ask for as many beats at a time as fit the context, then retry each failed beat on its own.

    `announce` is called before each request, with its beat numbers and whether it is a retry.
    """
    ollama.check()
    narrator = _Narrator(sheet, ollama, words_per_beat, announce)
    for batch in narrator.batches():
        narrator.ask(batch)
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

    def batches(self) -> Iterator[list[int]]:
        batch: list[int] = []
        for number in range(1, len(self.sheet.beats) + 1):
            if batch and not self._fits([*batch, number]):
                yield batch
                batch = []
            batch.append(number)
        yield batch

    def ask(self, numbers: Sequence[int], *, again: bool = False) -> None:
        self.announce(numbers, again)
        prompt = prose_prompt(self.sheet, numbers, words_per_beat=self.words)
        if again:
            prompt += "\n\n" + _ONLY_THIS.format(self.sheet.beats[numbers[0] - 1].description)
        try:
            reply = self.ollama.ask_text(
                [{"role": "user", "content": prompt}],
                max_tokens=self._max_tokens(numbers),
                temperature=TEMPERATURE,
            )
        except ModelError as error:
            if isinstance(error, TooLongError) and (half := len(numbers) // 2):
                self.ask(numbers[:half])
                self.ask(numbers[half:])
            else:
                self.result.failures |= dict.fromkeys(numbers, f"{error.problem} {error.remedy}")
            return
        prose = split_into_beats(reply, numbers, prompt)
        for number in numbers:
            if not prose.get(number):
                self.result.failures[number] = "The model left it out, or told it out of order."
            elif not covers_beat(prose[number], self.sheet, self.sheet.beats[number - 1]):
                self.result.failures[number] = "The model wrote about something else."
            else:
                self.result.told[number] = prose[number]
                self.result.failures.pop(number, None)

    def _max_tokens(self, numbers: Sequence[int]) -> int:
        return TOKENS_PER_WORD * self.words * len(numbers) + SPARE_TOKENS

    def _fits(self, numbers: Sequence[int]) -> bool:
        prompt = prose_prompt(self.sheet, numbers, words_per_beat=self.words)
        return len(prompt.encode()) / MIN_BYTES_PER_TOKEN + self._max_tokens(numbers) <= self.ollama.context
