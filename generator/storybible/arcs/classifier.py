"""Assigns a `BeatType` to each moment of an arc."""

from collections.abc import Sequence

from storybible.arcs.grammar import PHASE, ArcMoment, BeatType, is_well_formed

OPENING_ENDS = 0.25
AFTERMATH_BEGINS = 0.70
CLIMACTIC_KINDS = frozenset({"catastrophe", "conflict"})
COMPLICATING_KINDS = frozenset({"confide", "lie"})


def classify(moments: Sequence[ArcMoment]) -> tuple[BeatType, ...]:
    """Label moments by kind, position and tension, then repair the labels if they break the grammar.

    The result always has a turning point, but may lack another phase, as when the last moment is the turning point.
    """
    if not moments:
        return ()
    tensions = [moment.tension for moment in moments]
    peak = tensions.index(max(tensions))
    initial = [_initial_label(moment, at, peak, tensions) for at, moment in enumerate(moments)]
    filled = _fill_missing_phases(initial, tensions)
    return tuple(filled if is_well_formed(filled) else _repair(initial, tensions))


def _initial_label(moment: ArcMoment, at: int, peak: int, tensions: Sequence[float]) -> BeatType:
    if (at == peak and moment.kind in CLIMACTIC_KINDS) or (
        moment.collapses_irony and moment.kind == "reveal"
    ):
        return BeatType.TURNING_POINT
    position = at / (len(tensions) - 1 or 1)
    if position < OPENING_ENDS:
        return BeatType.COMPLICATION if moment.kind in COMPLICATING_KINDS else BeatType.SETUP
    if position < AFTERMATH_BEGINS:
        return _development(at, tensions) if at < peak else BeatType.ESCALATION
    return BeatType.CONSEQUENCE if at > peak else BeatType.ESCALATION


def _development(at: int, tensions: Sequence[float]) -> BeatType:
    return BeatType.ESCALATION if tensions[at] > tensions[at - 1] else BeatType.COMPLICATION


def _fill_missing_phases(initial: Sequence[BeatType], tensions: Sequence[float]) -> list[BeatType]:
    beats = list(initial)
    middle = range(len(beats) // 4, 3 * len(beats) // 4)
    if BeatType.TURNING_POINT not in beats and middle:
        beats[max(reversed(middle), key=tensions.__getitem__)] = BeatType.TURNING_POINT
    for at, needed in ((0, BeatType.SETUP), (-1, BeatType.CONSEQUENCE)):
        if needed not in beats and beats[at] is not BeatType.TURNING_POINT:
            beats[at] = needed
    return beats


def _repair(initial: Sequence[BeatType], tensions: Sequence[float]) -> list[BeatType]:
    flagged = [at for at, beat in enumerate(initial) if beat is BeatType.TURNING_POINT]
    count = len(initial)
    turn = max(flagged or range(2, count - 1) or range(1, count) or [0], key=tensions.__getitem__)
    beats = [BeatType.SETUP] if turn else []
    for at in range(1, turn):
        beat = BeatType.ESCALATION if initial[at] is BeatType.TURNING_POINT else initial[at]
        in_order = PHASE[beats[-1]] <= PHASE[beat] < PHASE[BeatType.TURNING_POINT]
        must_develop = at == turn - 1 and beat is BeatType.SETUP
        beats.append(beat if in_order and not must_develop else _development(at, tensions))
    return [*beats, BeatType.TURNING_POINT, *[BeatType.CONSEQUENCE] * (count - turn - 1)]
