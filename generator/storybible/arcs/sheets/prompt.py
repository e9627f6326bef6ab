"""The prompt that asks a language model to write a beat sheet out as prose."""

from collections.abc import Sequence

from storybible.arcs.grammar import MIN_BEATS
from storybible.arcs.sheets.model import BeatSheet
from storybible.arcs.sheets.plain_text import Lines, all_beat_lines, member_lines, overview_lines
from storybible.wording import counted, listed

WORDS_PER_BEAT = 300


def marker(number: int) -> str:
    return f"[Beat {number}]"


def prose_prompt(
    sheet: BeatSheet, numbers: Sequence[int] | None = None, *, words_per_beat: int = WORDS_PER_BEAT
) -> str:
    """Ask for the beats with these numbers, counted from 1, or for all of them."""
    numbers = numbers or range(1, len(sheet.beats) + 1)
    beats = {number: sheet.beats[number - 1] for number in numbers}
    on_stage = {sheet.protagonist, *(who for beat in beats.values() for who in beat.cast)}
    blocks = [
        "Write a short story from the outline below. Its plot is settled; the words are yours.",
        _block(f"Working title: {sheet.title}", overview_lines(sheet)),
    ]
    blocks += [
        _block(f"{member.name}, {member.role or 'a character'}", member_lines(member))
        for member in sheet.cast
        if member.id in on_stage
    ]
    if numbers[0] > 1:
        last = sheet.beats[numbers[0] - 2].description
        blocks.append(f"The earlier part is already written. Go on from its last event: {last}")
    for number, beat in beats.items():
        lines = all_beat_lines(sheet, beat)
        blocks.append(_block(f"Beat {number} ({beat.type.label.lower()}): {beat.description}", lines))
    blocks.append(_rules(sheet, numbers, words_per_beat))
    return "\n\n".join(blocks)


def _block(heading: str, lines: Lines) -> str:
    return "\n".join((heading, *(f"- {label}: {words}" for label, words in lines)))


def _rules(sheet: BeatSheet, numbers: Sequence[int], words_per_beat: int) -> str:
    viewpoint = f", close to {sheet.name_of(sheet.protagonist)} unless a beat says otherwise"
    rules = [
        "Tell every beat, in order, and let each end as the outline says. Add no events of your own.",
        "Nobody may know a secret before the outline gives it to them.",
        "Supply speech, thought, gesture and the feel of the place. Show feelings through what people do.",
        f"Use the past tense and the third person{viewpoint if sheet.protagonist else ''}. Keep the style plain.",
        "Let the tension gather until the turning point, and ease after it.",
        f"Give each beat about {words_per_beat} words: {counted(words_per_beat * len(numbers), 'word')} in all.",
        *["This is a very short arc, so keep it to one tight scene."] * (len(sheet.beats) <= MIN_BEATS),
        "Write only the story, with no lists or notes.",
        f"Put each beat's marker on a line above it: {listed(map(marker, numbers))}.",
    ]
    return "\n".join(("HOW TO WRITE IT", *(f"- {rule}" for rule in rules)))
