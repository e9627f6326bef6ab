"""Builds the beat sheet of an arc in a simulation run."""

from collections import Counter
from collections.abc import Mapping, Sequence
from itertools import groupby

from storybible.arcs.classifier import classify
from storybible.arcs.describer import CROWD, EventDescriber, full_stop
from storybible.arcs.grammar import PHASE, ArcMoment, BeatType
from storybible.arcs.score import score_arc, theme_sizes
from storybible.arcs.search.arc import Arc, moments_of
from storybible.arcs.sheets import casting, guidance
from storybible.arcs.sheets.knowledge import has_known
from storybible.arcs.sheets.model import Beat, BeatSheet, CastMember
from storybible.arcs.sheets.state_describer import StateDescriber
from storybible.arcs.stakes import secret_of
from storybible.simulation.events.model import BELIEVES_TRUE, Secret
from storybible.simulation.events.run import Run, spoken
from storybible.wording import capitalised, counted, listed

MINUTES_SPELLED_OUT = 120
HOURS_SPELLED_OUT = 72

_STAGES = ("at first", "as it builds", "at the turning point", "in the aftermath")
_FROM_STAGES = ("from the start", "as it builds", "from the turning point on")


def sheet_of(run: Run, arc: Arc, variance_divisor: float) -> BeatSheet:
    describer = EventDescriber(run)
    states = StateDescriber(run, describer)
    moments = [moments_of(run, arc.genre)[at] for at in arc.positions]
    labels = classify(moments)
    roles = casting.roles(run, arc.positions, arc.protagonist)
    sizes = {axis: size for axis, size in theme_sizes(moments).items() if size}
    theme = max(sizes, key=sizes.__getitem__, default="")
    scenes = {event: scene.id for scene in run.scenes for event in scene.event_ids}
    beats = []
    for index, (at, moment, label) in enumerate(zip(arc.positions, moments, labels, strict=True)):
        event = run.events[at]
        previous = moments[index - 1].tension if index else None
        is_there = arc.protagonist in run.history.present(event, at) and event.type != "internal"
        beats.append(
            Beat(
                type=label,
                id=event.id,
                description=describer.sentence(at),
                literal=describer.literal(at),
                tension=moment.tension,
                kind=event.type,
                scene=scenes.get(event.id, ""),
                place_id=event.location_id,
                place=run.place_name(event.location_id),
                cast=event.cast,
                dialogue=(event.dialogue or "").strip('"“” '),
                irony=states.irony_note(at, arc.protagonist),
                changes=states.changes(at),
                emotions=states.moods(at, arc.protagonist),
                point_of_view=arc.protagonist if is_there else event.source_agent,
                tone=guidance.tone_of(label, moment.tension, event.type),
                pacing=guidance.pacing_of(label, moment.tension, previous, is_last=moment is moments[-1]),
            )
        )
    turn = arc.positions[labels.index(BeatType.TURNING_POINT)]
    return BeatSheet(
        id=arc.id,
        title=arc.title or _title(run, arc, turn, roles, describer),
        beats=tuple(beats),
        score=score_arc(moments, labels, variance_divisor=variance_divisor),
        protagonist=arc.protagonist,
        cast=tuple(_member(run, arc, agent, role, describer, states) for agent, role in roles.items()),
        genre=arc.genre,
        setting=_setting(run, arc, describer),
        time_span=_time_span(moments),
        theme=theme,
        trajectory=_trajectory(theme, moments, labels) if theme else "",
    )


def duration(minutes: float) -> str:
    if minutes < MINUTES_SPELLED_OUT:
        return counted(round(minutes), "minute")
    hours = minutes / 60
    return counted(round(hours), "hour") if hours < HOURS_SPELLED_OUT else counted(round(hours / 24), "day")


def _member(
    run: Run, arc: Arc, agent: str, role: str, describer: EventDescriber, states: StateDescriber
) -> CastMember:
    first = next(at for at in arc.positions if agent in run.events[at].cast)
    return CastMember(
        id=agent,
        name=run.name_of(agent),
        role=role,
        goal=casting.goal_of(run.agents[agent], describer),
        flaw=casting.flaw_of(run.agents[agent], describer),
        secret=casting.secret_kept_by(run, agent, describer, arc.positions),
        starts=states.mood(agent, arc.positions[0] - 1) or states.mood(agent, first),
        ends=states.mood(agent, arc.positions[-1]),
    )


def _title(run: Run, arc: Arc, turn: int, roles: Mapping[str, str], describer: EventDescriber) -> str:
    """Name an arc for the protagonist's part in its turning point, or else for what they mostly do."""
    lead, event = arc.protagonist, run.events[turn]
    name = describer.short_name(lead)
    rival = next((describer.short_name(agent) for agent, role in roles.items() if role == "antagonist"), "")
    secret = run.secrets.get(secret_of(event))
    deeds = Counter(run.events[at].type for at in arc.positions if run.events[at].source_agent == lead)
    learnt = _secrets_learnt(run, arc)
    news = learnt[0] if learnt else None
    owner = next((who for who in (*news.holder, news.about) if who and who != lead), "") if news else ""
    companion = next((agent for agent in roles if agent != lead), "")
    is_theirs = event.source_agent == lead
    titles = (
        (is_theirs and event.type == "catastrophe", f"{name}’s Breaking Point"),
        (secret and secret.concerns(lead) and event.type in ("catastrophe", "reveal"), f"{name}, Found Out"),
        (rival and event.type == "conflict", f"{name} Against {rival}"),
        (deeds["lie"], f"What {name} Denies"),
        (deeds["confide"] + deeds["reveal"] > len(learnt), f"What {name} Lets Out"),
        (owner, f"What {name} Learns of {describer.short_name(owner)}"),
        (news, f"What {name} Learns"),
        (rival, f"{name} Against {rival}"),
        (companion, f"{name} and {describer.short_name(companion)}"),
    )
    return next((title for fits, title in titles if fits), f"{name}’s Turning Point")


def _secrets_learnt(run: Run, arc: Arc) -> list[Secret]:
    """List the secrets that the protagonist learns, except as one of a crowd, by falling dramatic weight."""
    found = []
    for at in arc.positions:
        told = run.history.belief_changes(at)
        for change in told if len(told) < CROWD else ():
            secret = run.secrets.get(change.delta.attribute)
            is_news = change.after == BELIEVES_TRUE and not has_known(run, change, at)
            if secret and change.agent == arc.protagonist and is_news:
                found.append(secret)
    return sorted(found, key=lambda secret: -secret.dramatic_weight)


def _setting(run: Run, arc: Arc, describer: EventDescriber) -> str:
    metadata = run.export.metadata
    moves = (describer.destination(at) for at in arc.positions if run.events[at].type == "social_move")
    visited = Counter(filter(None, (*(run.events[at].location_id for at in arc.positions), *moves)))
    places = [place for place, _ in visited.most_common()]
    occasion = metadata.setting or spoken(metadata.scenario).capitalize()
    verb = "moves between" if places[1:] else "keeps to"
    where = f"The story {verb} {listed(map(describer.the_place, places))}" if places else ""
    return " ".join(full_stop(part) for part in (occasion, where) if part)


def _time_span(moments: Sequence[ArcMoment]) -> str:
    start, end = moments[0].time, moments[-1].time
    if start is None or end is None:
        return ""
    opening = f"{duration(start)} into" if round(start) else "the start of"
    return f"{duration(end - start)}, from {opening} the run"


def _trajectory(theme: str, moments: Sequence[ArcMoment], labels: Sequence[BeatType]) -> str:
    poles = theme.split("_")
    up, down = (f"towards {p}" for p in poles) if len(poles) == 2 else ("rising", "falling")
    shifts = [0.0] * len(_STAGES)
    for moment, label in zip(moments, labels, strict=True):
        shifts[PHASE[label]] += moment.themes.get(theme, 0.0)
    moves = [
        (up if shift > 0 else down, stage)
        for shift, stage in zip(shifts, _STAGES, strict=True)
        if round(shift, 6)
    ]
    legs = []
    for way, leg in groupby(moves, key=lambda move: move[0]):
        first, *rest = (stage for _, stage in leg)
        legs.append(f"{way} {_FROM_STAGES[_STAGES.index(first)] if rest else first}")
    return capitalised(", then ".join(legs) or "back and forth, ending where it began") + "."
