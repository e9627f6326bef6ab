"""Attributes each turn of a passage's dialogue to a speaker, or to nobody.

A tag that names someone settles it. For the other turns, those who were lately on the page are ranked, in reading
order, so that what is believed of each turn is evidence for the next.
"""

import math
from bisect import bisect_left
from collections import Counter
from collections.abc import Collection, Iterator, Mapping, Sequence
from dataclasses import dataclass, field

from storybible.names.ranking import Features, Ranker, rank
from storybible.text.clauses import Phrase, Subject
from storybible.text.dialogue import Paragraph, Turn
from storybible.text.words import Span

TELLER = "\0teller"
"""The key of "I" or "you", if the story gives them no name."""
# How far to look, in turns and in the subjects of the narration.
TURNS_EACH_WAY, SUBJECTS_BACK = 8, 12
# A belief below this does not keep someone among the options.
NEGLIGIBLE = 0.03

Belief = dict[str | None, float]


@dataclass(frozen=True)
class Voices:
    """Who can speak. `genders` has each character, with "he", "she" or ""."""

    genders: Mapping[str, str]
    teller: str = TELLER

    def key_of(self, subject: Subject) -> str | None:
        """Return a character's name, or a key for someone who is only described. A pronoun has none."""
        if subject.phrase is Phrase.NAME and subject.key in self.genders:
            return subject.key
        if subject.phrase is Phrase.TELLER:
            return self.teller
        return None if subject.phrase is Phrase.PRONOUN else f"\0{subject.key}"


@dataclass
class _Slot:
    """A turn in its place. `gap` counts the paragraphs since the last turn's, and is None after a break."""

    turn: Turn
    paragraph: int
    gap: int | None
    tagged: str | None
    belief: Belief = field(default_factory=dict)


def attribute(
    found: Sequence[Paragraph],
    voices: Voices,
    breaks: Sequence[int] = (),
    chosen: Collection[int] = (),
    ranker: Ranker[str | None] = rank,
) -> Iterator[tuple[Turn, Belief]]:
    """Yield each turn, with its possible speakers' probabilities.

    No exchange runs over an offset in `breaks`. An untagged turn that starts at one in `chosen` is the player's.
    """
    slots: list[_Slot] = []
    for index, paragraph in enumerate(found):
        for turn in paragraph.turns:
            follows = slots and bisect_left(breaks, slots[-1].turn.end) == bisect_left(breaks, turn.start + 1)
            tagged = voices.key_of(turn.tag) if turn.tag else voices.teller if turn.start in chosen else None
            slots.append(_Slot(turn, index, index - slots[-1].paragraph if follows else None, tagged))
    scene = _Scene(found, slots, voices)
    for at, slot in enumerate(slots):
        if slot.tagged:
            slot.belief = {slot.tagged: 1.0}
        elif slot.gap == 1 and slots[at - 1].turn.is_open and slot.turn.start == found[slot.paragraph].start:
            slot.belief = slots[at - 1].belief
        else:
            slot.belief = ranker("speaker", slot.turn, scene.options(at))
        yield slot.turn, slot.belief


class _Scene:
    def __init__(self, found: Sequence[Paragraph], slots: Sequence[_Slot], voices: Voices) -> None:
        self._paragraphs, self._slots, self._voices = found, slots, voices
        self._subjects = [
            subject for paragraph in found for subject in paragraph.subjects if subject.is_someone
        ]
        self._starts = [subject.start for subject in self._subjects]
        described = {
            key: each.gender for each in self._subjects if each.gender and (key := voices.key_of(each))
        }
        self._actions = Counter(map(voices.key_of, self._subjects))
        self._tags = Counter(slot.tagged for slot in slots)
        self._genders = described | dict(voices.genders)

    def options(self, at: int) -> dict[str | None, Features]:
        """Cues count differently when the tag has a pronoun, so each is weighed both in general and for that case."""
        turn = self._slots[at].turn
        case = "pronoun" if turn.tag else "untagged"
        options: dict[str | None, Features] = {None: {f"nobody, {case}": 1}}
        for key, cue, value in (*self._from_narration(at), *self._from_turns(at)):
            if key is None or key in self._genders or key.startswith("\0"):
                features = options.setdefault(key, {})
                features[cue] = features[f"{cue}, {case}"] = features.get(cue, 0) + value
        if turn.tag:
            options.pop(self._voices.teller, None)
        pronouns = list(self._pronoun_tags_near(at))
        for key, features in options.items():
            if key:
                features |= self._of_gender(key, turn.tag, pronouns)
                features[f"share of actions, {case}"] = math.sqrt(
                    self._actions[key] / (len(self._subjects) or 1)
                )
                features[f"tags, {case}"] = math.log1p(self._tags[key])
        return options

    def _from_narration(self, at: int) -> Iterator[tuple[str | None, str, float]]:
        slot, key_of = self._slots[at], self._voices.key_of
        turn, paragraph = slot.turn, self._paragraphs[slot.paragraph]
        own = [each for each in paragraph.subjects if each is not turn.tag and each.is_someone]
        before, after = (
            [each for each in own if each.start < turn.start],
            [each for each in own if each.start > turn.start],
        )
        places = {"acts first": before[:1], "acts before": before[-1:], "acts after": after[:1]}
        for step, side in ((-1, "last"), (1, "next")):
            if 0 <= slot.paragraph + step < len(self._paragraphs):
                other = self._paragraphs[slot.paragraph + step]
                acting = [each for each in other.subjects if each.is_someone]
                acted = {each.key for each in acting}
                where = f"the {side} {'turn' if other.turns else 'paragraph'}"
                places |= {f"opens {where}": acting[:1], f"closes {where}": acting[-1:] if step < 0 else []}
                objects = dict.fromkeys(each.name for each in other.narrated if each.name not in acted)
                yield from ((name, f"is an object in {where}", 1) for name in objects)
        leading = self._subjects_of(turn.lead_in)
        places |= {"leads in": leading[:1], "leads in last": leading[-1:]}
        for cue, acting in places.items():
            for subject in acting:
                yield (
                    key_of(subject) or self._antecedent(subject),
                    cue + " as a pronoun" * (subject.phrase is Phrase.PRONOUN),
                    1,
                )
        subjects = {each.key for each in own}
        for name in dict.fromkeys(each.name for each in paragraph.narrated):
            yield name, "acts in the paragraph" if name in subjects else "is an object in the paragraph", 1
        gender = turn.tag.gender if turn.tag else ""
        for place, key in enumerate(self._lately_acting(turn.start, gender)):
            yield key, f"subject {min(place, 2)} back", 1

    def _from_turns(self, at: int) -> Iterator[tuple[str | None, str, float]]:
        turn = self._slots[at].turn
        yield from ((name, "is addressed", 1) for name in dict.fromkeys(m.name for m in turn.addressed))
        yield from ((name, "is named", 1) for name in dict.fromkeys(m.name for m in turn.named))
        for step, side in ((-1, "back"), (1, "ahead")):
            for distance, other, link in self._neighbours(at, step):
                place = f"{distance if distance < 3 else ('even', 'odd')[distance % 2]} {side}, {link}"
                weight = 1 / max(distance - 2, 1)
                belief = other.belief if step < 0 else {other.tagged: 1.0} if other.tagged else {}
                yield from (
                    (key, f"speaks {place}", weight * p) for key, p in belief.items() if p > NEGLIGIBLE
                )
                yield from (
                    (name, f"addressed {place}", weight)
                    for name in dict.fromkeys(m.name for m in other.turn.addressed)
                )
                if distance <= 2:
                    yield from (
                        (name, f"named {side}", 1) for name in dict.fromkeys(m.name for m in other.turn.named)
                    )

    def _neighbours(self, at: int, step: int) -> Iterator[tuple[int, _Slot, str]]:
        """Yield the turns on one side, each with its distance in changes of speaker and what stands between."""
        slots, distance, widest = self._slots, 0, 0
        for index in range(at + step, at + step * (TURNS_EACH_WAY + 1), step):
            later = max(index, index - step)
            if not 0 <= index < len(slots) or (gap := slots[later].gap) is None:
                return
            widest = max(widest, gap)
            if not (gap == 1 and slots[later - 1].turn.is_open):
                distance += 1
            link = (
                "same paragraph"
                if not widest
                else "unbroken"
                if widest == 1
                else "broken"
                if widest <= 3
                else "far"
            )
            if distance:
                yield distance, slots[index], link

    def _pronoun_tags_near(self, at: int) -> Iterator[tuple[int, Subject]]:
        """Yield the pronouns that tag the closest turns of an unbroken exchange, each with its signed distance."""
        for step in (-1, 1):
            for distance, other, link in self._neighbours(at, step):
                if distance > 2 or link != "unbroken":
                    break
                if other.turn.tag and other.turn.tag.phrase is Phrase.PRONOUN:
                    yield step * distance, other.turn.tag

    def _of_gender(self, key: str, tag: Subject | None, pronouns: Sequence[tuple[int, Subject]]) -> Features:
        own = self._genders.get(key, "")
        features: Features = {"is only described": key.startswith("\0") and key != TELLER}
        if tag:
            features[f"gender {'unknown' if not own else 'agrees' if own == tag.gender else 'differs'}"] = 1
        for distance, pronoun in pronouns if own else ():
            features[f"gender {'agrees' if own == pronoun.gender else 'differs'} at {distance}"] = 1
        return features

    def _subjects_of(self, span: Span | None) -> list[Subject]:
        return (
            self._subjects[bisect_left(self._starts, span[0]) : bisect_left(self._starts, span[1])]
            if span
            else []
        )

    def _antecedent(self, pronoun: Subject) -> str | None:
        return next(self._lately_acting(pronoun.start, pronoun.gender), None)

    def _lately_acting(self, offset: int, gender: str) -> Iterator[str]:
        """Yield the subjects before an offset, the latest first, that may have a gender."""
        end = bisect_left(self._starts, offset)
        lately = reversed(self._subjects[max(end - SUBJECTS_BACK, 0) : end])
        for key in dict.fromkeys(filter(None, map(self._voices.key_of, lately))):
            if not gender or (key != self._voices.teller and self._genders.get(key, "") in (gender, "")):
                yield key
