"""Suggests a tone and a pace for a beat, from its event type, label and tension."""

from bisect import bisect_right

from storybible.arcs.grammar import BeatType

TENSION_STEPS = (0.2, 0.4, 0.6, 0.8)
TENSE = 0.45
SHARP_CHANGE = 0.15

_TENSION_WORDS = ("calm", "uneasy", "strained", "fraught", "at breaking point")
# By event type: (tone when quiet, tone when tense).
_TONES = {
    "catastrophe": ("raw", "explosive"),
    "chat": ("easy on the surface", "brittle politeness"),
    "confide": ("intimate", "hushed and urgent"),
    "conflict": ("barbed", "confrontational"),
    "internal": ("reflective", "brooding"),
    "lie": ("smooth and evasive", "cornered"),
    "observe": ("watchful", "on edge"),
    "reveal": ("frank", "stark"),
}
_GRAVE_KINDS = frozenset({"catastrophe", "conflict", "lie", "reveal"})


def tension_word(tension: float) -> str:
    return _TENSION_WORDS[bisect_right(TENSION_STEPS, tension)]


def tone_of(beat: BeatType, tension: float | None, kind: str = "") -> str:
    if tension is None:
        return ""
    if beat is BeatType.CONSEQUENCE and tension < TENSE and kind not in _GRAVE_KINDS:
        return "subdued"
    return _TONES[kind][tension >= TENSE] if kind in _TONES else tension_word(tension)


def pacing_of(beat: BeatType, tension: float | None, previous: float | None, *, is_last: bool = False) -> str:
    """`previous` is the tension of the beat before."""
    rise = 0.0 if tension is None or previous is None else tension - previous
    if beat is BeatType.TURNING_POINT:
        return "slow right down, and give it the most room"
    if is_last:
        return "end abruptly, with it unsettled" if (tension or 0) >= TENSE else "linger, and let it close"
    if beat is BeatType.SETUP:
        return "open in the thick of it" if previous is None and (tension or 0) >= TENSE else "unhurried"
    if beat is BeatType.CONSEQUENCE:
        return "a quick aftershock" if (tension or 0) >= TENSE else "slow, while it sinks in"
    if abs(rise) >= SHARP_CHANGE:
        return "rapid, in short sentences" if rise > 0 else "a pause for breath"
    return "a steady build" if rise > 0 else "brief"
