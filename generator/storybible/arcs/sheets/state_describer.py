"""Describes the state behind a beat in English: moods, changes of belief and relationship, and irony."""

from collections import defaultdict
from collections.abc import Iterator

from storybible.arcs.describer import CROWD, EventDescriber, full_stop
from storybible.arcs.sheets.knowledge import always_knew, has_known
from storybible.arcs.stakes import NOTICEABLE, secret_of, size_of
from storybible.grouping import grouped
from storybible.simulation.events.history import AppliedDelta
from storybible.simulation.events.irony import irony_of
from storybible.simulation.events.model import BELIEVES_FALSE, BELIEVES_TRUE, SUSPECTS, UNKNOWN, Secret
from storybible.simulation.events.run import Run, spoken
from storybible.wording import listed

SHARP, SLIGHT = 0.3, 0.2
FELT, STRONGLY_FELT, OVERWHELMING = 0.15, 0.4, 0.7
MAX_FEELINGS = 2
TENSE, STRAINED, FRAYED = 0.35, 0.7, 0.25
MIN_IRONY = 0.25
NOTES_PER_SECRET = 2

_FEELINGS = {
    "anger": ("irritated", "angry", "furious"),
    "fear": ("uneasy", "afraid", "terrified"),
    "hope": ("faintly hopeful", "hopeful", "full of hope"),
    "shame": ("uncomfortable", "ashamed", "sick with shame"),
    "affection": ("friendly", "warm", "tender"),
    "suspicion": ("wary", "suspicious", "deeply suspicious"),
}
_RELATIONSHIPS = {"trust": "trust in", "affection": "affection for", "obligation": "sense of debt to"}
# (new belief, whether the secret is true) -> (wording if the beat has just stated the secret, wording if not)
_NEW_BELIEFS = {
    (BELIEVES_TRUE, True): ("now know{s}", "learn{s} {secret}"),
    (BELIEVES_TRUE, False): ("believe{s} it, wrongly", "come{s} to believe, wrongly, {secret}"),
    (BELIEVES_TRUE, None): ("believe{s} it", "come{s} to believe {secret}"),
    (BELIEVES_FALSE, True): ("believe{s} the denial", "wrongly reject{s} the idea {secret}"),
    (BELIEVES_FALSE, False): ("see{s} through it", "rightly reject{s} the idea {secret}"),
    (BELIEVES_FALSE, None): ("reject{s} it", "refuse{s} to believe {secret}"),
}
_ERRORS = {UNKNOWN: "does not know", BELIEVES_FALSE: "does not believe", BELIEVES_TRUE: "wrongly believes"}
_PLEASANT = frozenset({"affection", "hope"})
_HOSTILE = frozenset({"catastrophe", "conflict"})
_TRUTH = {"true": True, "false": False}
_BOOKKEEPING = frozenset({"agent_location", "agent_resource", "location_memory", "pacing"})
_KNOWN_KINDS = _BOOKKEEPING | {"belief", "relationship", "agent_emotion"}


class StateDescriber:
    """Use one for each sheet: it records the irony notes that it has given, so as not to repeat them."""

    def __init__(self, run: Run, describer: EventDescriber) -> None:
        self._run, self._describer = run, describer
        self._noted: dict[str, set[str]] = defaultdict(set)

    def mood(self, agent: str, at: int) -> str:
        """Describe an agent's mood just after an event, or return "" if the export has no data on it."""
        history = self._run.history
        is_hostile = at >= 0 and self._run.events[at].type in _HOSTILE and agent in self._run.events[at].cast
        # Stress falls during an outburst, so the level just before it is looked at too.
        moments = (at - 1, at) if is_hostile else (at,)
        stress = max(history.pace(agent, "stress", moment) for moment in moments)
        is_frayed = min(history.pace(agent, "composure", moment) for moment in moments) <= FRAYED
        felt = {name: level for name, level in history.emotions(agent, at).items() if level >= FELT}
        painful = {name: level for name, level in felt.items() if name not in _PLEASANT}
        if is_hostile or is_frayed or max(painful.values(), default=0) >= max(felt.values(), default=0):
            felt = painful
        words = [_feeling(name, felt[name]) for name in sorted(felt, key=lambda n: -felt[n])[:MAX_FEELINGS]]
        if is_frayed:
            words.append("barely composed")
        elif stress >= TENSE:
            words.append("under great strain" if stress >= STRAINED else "tense")
        is_known = agent in self._run.agents and self._run.agents[agent].emotional_state
        return ", ".join(words) or ("calm" if is_known and not is_hostile else "")

    def moods(self, at: int, protagonist: str) -> dict[str, str]:
        """Describe the moods of an event's cast. In a crowd: its actor, the protagonist, and any who change."""
        cast = self._run.events[at].cast
        moved = {c.agent for c in self._run.history.changes[at] if c.delta.kind == "agent_emotion"}
        shown = (a for a in cast if len(cast) <= CROWD or a in (cast[0], protagonist, *moved))
        return {agent: feeling for agent in shown if (feeling := self.mood(agent, at))}

    def changes(self, at: int) -> tuple[str, ...]:
        changes = self._run.history.changes[at]
        lines = [*self._beliefs(at), *self._relationships(changes), *self._emotions(changes)]
        lines += [
            self._describer.plain(c.delta.reason_display) for c in changes if c.delta.kind not in _KNOWN_KINDS
        ]
        return tuple(dict.fromkeys(full_stop(line) for line in lines if line))

    def irony_note(self, at: int, protagonist: str) -> str:
        """Describe the largest gap, not yet noted, between the truth and the belief of someone present."""
        event, history = self._run.events[at], self._run.history
        present = history.present(event, at)
        topic = secret_of(event)
        gaps = []
        for secret in history.secrets_in_play(at):
            if not (secret.id == topic if topic else any(map(secret.concerns, event.cast))):
                continue
            for agent in present if len(self._noted[secret.id]) < NOTES_PER_SECRET else ():
                belief = history.belief(agent, secret.id, at)
                was_told = belief != history.belief(agent, secret.id, at - 1)
                is_aware = belief == SUSPECTS or was_told or always_knew(self._run, agent, secret.id)
                if is_aware or agent in self._noted[secret.id]:
                    continue
                if belief == UNKNOWN and secret.truth != "true":
                    continue
                if (gap := irony_of(agent, secret, belief, present)) >= MIN_IRONY:
                    is_named = self._describer.short_name(agent) in secret.description
                    stake = 1 + (agent == protagonist) + is_named
                    if agent in event.cast or stake > 1 or topic:
                        gaps.append((gap * stake * secret.dramatic_weight, agent, secret))
        if not gaps:
            return self._already_known(at)
        _, agent, secret = max(gaps, key=lambda gap: gap[0])
        self._noted[secret.id].add(agent)
        return f"{self._already_known(at)} {self._ignorance(agent, secret, present, at)}".strip()

    def _ignorance(self, agent: str, secret: Secret, present: list[str], at: int) -> str:
        belief = self._run.history.belief
        who = self._describer.short_name(agent) + ("" if agent in self._run.events[at].cast else ", nearby,")
        note = f"{who} {_ERRORS[belief(agent, secret.id, at)]} {self._describer.secret(secret.id, 'about')}"
        right = BELIEVES_TRUE if secret.truth == "true" else BELIEVES_FALSE
        knowers = [other for other in present if other != agent and belief(other, secret.id, at) == right]
        if not knowers:
            return full_stop(note)
        return f"{full_stop(note)} {self._names(knowers)} {'know' if knowers[1:] else 'knows'} the truth."

    def _already_known(self, at: int) -> str:
        knew = [
            change.agent
            for change in self._run.history.belief_changes(at)
            if change.before == change.after == BELIEVES_TRUE
            or always_knew(self._run, change.agent, change.delta.attribute)
        ]
        return f"{self._names(knew)} had already heard." if knew and self._describer.states_secret(at) else ""

    def _names(self, agents: list[str]) -> str:
        return listed(map(self._describer.short_name, dict.fromkeys(agents)))

    def _beliefs(self, at: int) -> Iterator[str]:
        run = self._run
        groups = grouped(
            ((change.delta.attribute, change.after, has_known(run, change, at)), change.agent)
            for change in run.history.changes[at]
            if change.is_new_belief and not always_knew(run, change.agent, change.delta.attribute)
        )
        for (secret, belief, once_knew), agents in groups.items():
            truth = _TRUTH.get(self._run.secrets[secret].truth) if secret in self._run.secrets else None
            if once_knew and belief == BELIEVES_TRUE:
                brief, full = "believe{s} it again", "believe{s} again {secret}"
            elif once_knew and belief == SUSPECTS:
                brief, full = "begin{s} to doubt it", "begin{s} to doubt {secret}"
            elif belief == SUSPECTS:
                brief, full = "now suspect{s} it", "begin{s} to suspect {secret}"
            else:
                brief, full = _NEW_BELIEFS.get((belief, truth), ("forget{s} it", "forget{s} {secret}"))
            wording = brief if self._describer.states_secret(at) == secret else full
            ending = "" if len(set(agents)) > 1 else "s"
            yield f"{self._names(agents)} {wording.format(s=ending, secret=self._describer.secret(secret))}"
        event = self._run.events[at]
        is_news = any(belief == BELIEVES_TRUE and not once_knew for _, belief, once_knew in groups)
        if is_news and event.cast[1:] and event.collapses_irony:
            yield "A pretence collapses"

    def _emotions(self, changes: list[AppliedDelta]) -> Iterator[str]:
        moves: dict[str, dict[str, list[str]]] = defaultdict(lambda: defaultdict(list))
        for change in changes:
            if change.delta.kind == "agent_emotion" and abs(size := size_of(change)) >= NOTICEABLE:
                moves[change.agent][_trend(size)].append(spoken(change.delta.attribute))
        for agent, emotions in moves.items():
            clauses = (
                f"{listed(names)} {trend.replace('s', '', 1) if names[1:] else trend}"
                for trend, names in emotions.items()
            )
            yield f"{self._describer.short_name(agent)}’s {', and '.join(clauses)}"

    def _relationships(self, changes: list[AppliedDelta]) -> Iterator[str]:
        sizes = {
            (change.agent, change.delta.agent_b, change.delta.attribute): size
            for change in changes
            if change.delta.kind == "relationship" and change.delta.agent_b
            if abs(size := size_of(change)) >= NOTICEABLE
        }
        groups: dict[tuple[str, str, str], list[str]] = defaultdict(list)
        for (agent, other, bond), size in sizes.items():
            back = sizes.get((other, agent, bond), 0)
            if back * size <= 0:
                groups[agent, bond, _trend(size)].append(other)
            elif agent < other:
                between = self._names([agent, other])
                yield f"{spoken(bond).capitalize()} between {between} {_trend((size + back) / 2)}"
        for (agent, bond, trend), others in groups.items():
            feeling = _RELATIONSHIPS.get(bond, f"{spoken(bond)} towards")
            yield f"{self._describer.short_name(agent)}’s {feeling} {self._names(others)} {trend}"


def _feeling(emotion: str, level: float) -> str:
    degree = (level >= STRONGLY_FELT) + (level >= OVERWHELMING)
    name = spoken(emotion)
    return _FEELINGS.get(emotion, (f"touched by {name}", f"full of {name}", f"overcome by {name}"))[degree]


def _trend(size: float) -> str:
    degree = " sharply" if abs(size) >= SHARP else " a little" if abs(size) < SLIGHT else ""
    return ("grows" if size > 0 else "falls") + degree
