"""The evidence that someone is in a scene: they speak, are spoken to, or act in its own time. English only."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import zip_longest

from storybible.bible.lines import Utterance
from storybible.names.narrator import Voice
from storybible.story.model import Passage
from storybible.text import lexicon
from storybible.text.clauses import Phrase, Subject
from storybible.text.dialogue import Paragraph
from storybible.text.words import Span

# A guessed speaker is always someone who was just named, so a wrong guess would make a mention a presence.
SURE_SPEAKER = 0.9
# A long passage has summary as well as scenes, so one deed away from its dialogue shows too little.
LONG_PASSAGE, DEEDS_IN_A_SUMMARY = 600, 2

# These set a sentence in another time, or outside what happens. The second kind governs only what follows it.
_ELSEWHEN = (
    r"ago|once(?! more| again)|years?|months?|weeks?|yesterday|last (?:night|time)|always|never|often|usually"
    r"|sometimes|every|memory|dream\w*|according to"
)
_GOVERNING = r"had|would|used to|if|unless|whether|remember\w*|recall\w*|imagin\w+|(?<=['’])d"
_ANYWHERE, _BEFORE = (re.compile(rf"\b(?:{words})\b", re.IGNORECASE) for words in (_ELSEWHEN, _GOVERNING))
# A clause that only leads up to the main one, whose own tense then decides.
_JUST_AFTER = re.compile(r"(?:When|After|As (?:soon as|if|though)|Before|Now that) [^,;]+, ")
# One can do these without being there, or they tell of a state and not a deed.
_NO_DEEDS = (
    lexicon.AUXILIARIES
    | lexicon.UNSEEN_VERBS
    | lexicon.word_set("""
    lived lives died dies wrote writes sent sends wanted wants loved loves liked likes hated hates believed believes
    owned owns worked works needed needs married used meant means hoped hopes wished wishes thought""")
)
_UNDER_WAY = re.compile(r" (?:is|was) (?:still |already |now )?(?:\w{2,}ing|here|there)\b")


def present(
    passage: Passage, found: Sequence[Paragraph], lines: Sequence[Utterance], teller: str | None
) -> Iterator[tuple[str, int]]:
    """Yield each name that the text shows to be there, with the offset of the evidence. Not all are characters."""
    yield from _in_dialogue(passage, found, lines)
    if teller:
        pronouns = (each.start() for voice in Voice for each in voice.value.finditer(passage.narration))
        yield from ((teller, at) for at in pronouns if passage.is_in_a_sentence(at))
    deeds: Counter[str] = Counter()
    for index, paragraph in enumerate(found):
        is_a_scene = passage.words <= LONG_PASSAGE or any(each.turns for each in found[index : index + 2])
        for subject in paragraph.subjects:
            if (
                subject.phrase is Phrase.NAME
                and _is_a_deed(passage.prose, subject)
                and passage.is_in_a_sentence(subject.start)
            ):
                for name in (*subject.partners, subject.key):
                    deeds[name] += 1
                    if is_a_scene or deeds[name] >= DEEDS_IN_A_SUMMARY:
                        yield name, subject.start


def _in_dialogue(
    passage: Passage, found: Sequence[Paragraph], lines: Sequence[Utterance]
) -> Iterator[tuple[str, int]]:
    """A name that the narration never uses, and that someone else answers to, may be a nickname or a joke."""
    narrated = {mention.name for paragraph in found for mention in paragraph.narrated}
    for line, reply in zip_longest(lines, lines[1:]):
        if line.turn and _is_reported(passage, line):
            continue
        if line.speaker and line.certainty >= SURE_SPEAKER:
            yield line.speaker, line.parts[0][0]
        for name, start, _ in line.turn.addressed if line.turn else ():
            if name in narrated or not reply or reply.speaker in (None, name, line.speaker):
                yield name, start


def is_displaced(text: str, span: Span, subject_at: int | None = None) -> bool:
    start, end = span
    is_main = subject_at is not None and _JUST_AFTER.fullmatch(text, start, subject_at)
    return bool(
        _ANYWHERE.search(text, start, end)
        or (not is_main and _BEFORE.search(text, start, end if subject_at is None else subject_at))
    )


def _is_a_deed(prose: str, subject: Subject) -> bool:
    verb_at = prose.find(f" {subject.verb}", subject.start)
    is_done = subject.verb not in _NO_DEEDS or _UNDER_WAY.match(prose, verb_at)
    return (
        bool(is_done)
        and subject.sentence != (0, 0)
        and not is_displaced(prose, subject.sentence, subject.start)
    )


def _is_reported(passage: Passage, line: Utterance) -> bool:
    """Whether a speech is remembered or written, by the words of its tag."""
    assert line.turn is not None
    tag, lead_in = line.turn.tag, line.turn.lead_in
    if tag and tag.verb in ("had", "would", "used", "wrote", "writes", "always"):
        return True
    return bool(lead_in and not tag and is_displaced(passage.narration, lead_in))
