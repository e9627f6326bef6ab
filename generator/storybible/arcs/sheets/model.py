"""`BeatSheet` and its JSON form. A field for which there is no data is left empty."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any

from storybible.arcs.grammar import BeatType
from storybible.arcs.score import Score


@dataclass(frozen=True)
class CastMember:
    id: str
    name: str
    role: str = ""
    goal: str = ""
    flaw: str = ""
    secret: str = ""
    starts: str = ""
    ends: str = ""


@dataclass(frozen=True)
class Beat:
    """One beat. `cast`, `point_of_view` and the keys of `emotions` are ids of the sheet's cast.

    Attributes:
        id: The event's id, or the passage's name.
        tension: From 0 to 1, or None if it is not known.
        literal: The result of `EventDescriber.literal`, which is hashed to detect stale prose.
        irony: What the reader knows and someone here does not.
    """

    type: BeatType
    id: str
    description: str
    tension: float | None
    kind: str = ""
    scene: str = ""
    place_id: str = ""
    place: str = ""
    cast: tuple[str, ...] = ()
    dialogue: str = ""
    irony: str = ""
    changes: tuple[str, ...] = ()
    emotions: Mapping[str, str] = field(default_factory=dict)
    point_of_view: str = ""
    tone: str = ""
    pacing: str = ""
    literal: str = ""


@dataclass(frozen=True)
class BeatSheet:
    id: str
    title: str
    beats: tuple[Beat, ...]
    score: Score | None = None
    protagonist: str = ""
    cast: tuple[CastMember, ...] = ()
    genre: str = "default"
    setting: str = ""
    time_span: str = ""
    theme: str = ""
    trajectory: str = ""

    def name_of(self, member: str) -> str:
        return next((each.name for each in self.cast if each.id == member), member)

    def as_json(self) -> dict[str, Any]:
        return {
            "arc_id": self.id,
            "protagonist": self.protagonist or None,
            "title_suggestion": self.title,
            "genre_preset": self.genre,
            "arc_score": self.score and {"composite": self.score.composite, **self.score.parts},
            "setting_summary": self.setting or None,
            "time_span": self.time_span or None,
            "characters": [_member_json(member) for member in self.cast],
            "beats": [_beat_json(beat) for beat in self.beats],
            "dominant_theme": self.theme or None,
            "thematic_trajectory": self.trajectory or None,
        }


def _member_json(member: CastMember) -> dict[str, Any]:
    return {
        "agent_id": member.id,
        "name": member.name,
        "role_in_arc": member.role or None,
        "key_goal": member.goal or None,
        "key_flaw": member.flaw or None,
        "key_secret": member.secret or None,
        "emotional_start": member.starts or None,
        "emotional_end": member.ends or None,
    }


def _beat_json(beat: Beat) -> dict[str, Any]:
    return {
        "beat_type": beat.type.value,
        "event_id": beat.id,
        "event_type": beat.kind or None,
        "scene_id": beat.scene or None,
        "location": beat.place_id or beat.place or None,
        "participants": list(beat.cast),
        "description": beat.description,
        "dialogue": beat.dialogue or None,
        "tension": beat.tension,
        "irony_note": beat.irony or None,
        "key_changes": list(beat.changes),
        "emotional_states": dict(beat.emotions),
        "pov_suggestion": beat.point_of_view or None,
        "tone_suggestion": beat.tone or None,
        "pacing_note": beat.pacing or None,
    }
