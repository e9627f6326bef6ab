"""Sorts passages into chronological order, for the timeline."""

from dataclasses import dataclass
from statistics import mode

from storybible.continuity.passage_dates import PassageDates
from storybible.grouping import grouped
from storybible.routes.queries import Routes

_Time = tuple[int, ...]
_LONG_AGO: _Time = (-1,)


@dataclass(frozen=True)
class TimeSlot:
    """Passages that happen at the same point: on different branches, or in any order if they form a loop."""

    passages: tuple[str, ...]
    is_loop: bool


def story_order(routes: Routes, dating: PassageDates) -> list[TimeSlot]:
    """An undated passage comes straight after its latest predecessor. An undated flashback comes first."""
    moments = {name: dated.moment for name, dated in dating.dates.items() if dated.moment.calendar}
    calendar = mode(moment.calendar for moment in moments.values()) if moments else None
    own = {name: moment.parts for name, moment in moments.items() if moment.calendar is calendar}
    # On arrival at a passage: the latest time so far, and the number of steps since that was given.
    arrives: dict[str, tuple[_Time, int]] = {}
    sort_keys: dict[str, tuple[bool, _Time, int]] = {}
    looping = {name for loop in routes.loops for name in loop}
    for number, stage in enumerate(routes.stages):
        time, depth = max((arrives[name] for name in stage if name in arrives), default=((), 0))
        latest = time
        for name in stage:
            is_flashback = name in dating.flashbacks
            when = own.get(name, _LONG_AGO if is_flashback else time)
            if time[: len(when)] == when and not is_flashback:
                sort_keys[name] = True, time, depth
            elif is_flashback or when < time:
                # Others of its date may be on the same route, so a unique key keeps it from showing as a branch.
                sort_keys[name] = when != _LONG_AGO, when, len(routes.stages) + number
            else:
                sort_keys[name], latest = (True, when, 0), max(latest, when)
        for link in (link for name in stage for link in routes.moves_from(name)):
            onward = latest, (depth if latest == time else 0) + 1
            arrives[link.target] = max(arrives.get(link.target, onward), onward)
    steps = grouped((place, name) for name, place in sort_keys.items())
    return [
        TimeSlot(tuple(names), len(names) > 1 and looping.issuperset(names))
        for _, names in sorted(steps.items())
    ]
