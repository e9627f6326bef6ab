"""What an event changes, how people feel, and what they do not know, in plain words."""

from collections import defaultdict
from collections.abc import Iterator

from storybible.arcs.retelling import Teller, full_stop
from storybible.arcs.stakes import NOTICEABLE, secret_of, size_of
from storybible.simulation.event_model import BELIEVES_FALSE, BELIEVES_TRUE, SUSPECTS, UNKNOWN, Secret
from storybible.simulation.history import Change
from storybible.simulation.irony import irony_of
from storybible.simulation.run import Run, spoken
from storybible.wording import listed

SHARP, SLIGHT = 0.3, 0.2
FELT, STRONGLY_FELT, OVERWHELMING = 0.15, 0.4, 0.7
MOST_FEELINGS = 2
TENSE, STRAINED, FRAYED = 0.35, 0.7, 0.25
LEAST_IRONY = 0.25
NOTES_PER_SECRET = 2

_FEELINGS = {
    "anger": ("irritated", "angry", "furious"),
    "fear": ("uneasy", "afraid", "terrified"),
    "hope": ("faintly hopeful", "hopeful", "full of hope"),
    "shame": ("uncomfortable", "ashamed", "sick with shame"),
    "affection": ("friendly", "warm", "tender"),
    "suspicion": ("wary", "suspicious", "deeply suspicious"),
}
_BONDS = {"trust": "trust in", "affection": "affection for", "obligation": "sense of debt to"}
# What people come to think: when the beat has just stated the secret, and when it has not.
_NEW_BELIEFS = {
    (BELIEVES_TRUE, True): ("now know{s}", "learn{s} {secret}"),
    (BELIEVES_TRUE, False): ("believe{s} it, wrongly", "come{s} to believe, wrongly, {secret}"),
    (BELIEVES_TRUE, None): ("believe{s} it", "come{s} to believe {secret}"),
    (BELIEVES_FALSE, True): ("believe{s} the denial", "decide{s}, wrongly, that it is not true {secret}"),
    (BELIEVES_FALSE, False): ("see{s} through it", "learn{s} that it is not true {secret}"),
    (BELIEVES_FALSE, None): ("reject{s} it", "refuse{s} to believe {secret}"),
}
_TRUTH = {"true": True, "false": False}
_BOOKKEEPING = frozenset({"agent_location", "agent_resource", "location_memory", "pacing"})


class InnerLife:
    """Serves one beat sheet, and remembers its irony notes so as not to repeat them."""

    def __init__(self, run: Run, teller: Teller) -> None:
        self._run, self._teller = run, teller
        self._noted: dict[str, set[str]] = defaultdict(set)

    def feeling(self, agent: str, at: int) -> str:
        """Describe someone just after an event, or return nothing if the export does not say."""
        history = self._run.history
        levels = history.emotions(agent, at)
        strongest = sorted((name for name in levels if levels[name] >= FELT), key=lambda name: -levels[name])
        words = [_feeling(name, levels[name]) for name in strongest[:MOST_FEELINGS]]
        stress = history.pace(agent, "stress", at)
        if history.pace(agent, "composure", at) <= FRAYED:
            words.append("barely composed")
        elif stress >= TENSE:
            words.append("under great strain" if stress >= STRAINED else "tense")
        return ", ".join(words) or ("calm" if history.knows_pace(agent, "stress", at) else "")

    def changes(self, at: int) -> tuple[str, ...]:
        changes = self._run.history.changes[at]
        lines = [*self._beliefs(at), *self._bonds(changes)]
        for change in changes:
            delta = change.delta
            if delta.kind == "agent_emotion" and abs(size := size_of(change)) >= NOTICEABLE:
                name = self._teller.short_name(change.agent)
                lines.append(f"{name}’s {spoken(delta.attribute)} {_movement(size)}")
            elif delta.kind not in (*_BOOKKEEPING, "belief", "relationship", "agent_emotion"):
                lines.append(self._teller.plain(delta.reason_display))
        return tuple(dict.fromkeys(full_stop(line) for line in lines if line))

    def irony(self, at: int, protagonist: str) -> str:
        """Name the sharpest gap, not noted yet, between the truth and what someone in the room believes."""
        event, history = self._run.events[at], self._run.history
        present = history.present(event, at)
        topic = secret_of(event)
        gaps = []
        for secret in history.secrets_in_play(at):
            for agent in present if len(self._noted[secret.id]) < NOTES_PER_SECRET else ():
                belief = history.belief(agent, secret.id, at)
                was_told = belief != history.belief(agent, secret.id, at - 1)
                if belief == SUSPECTS or was_told or agent in self._noted[secret.id]:
                    continue
                if belief == UNKNOWN and (secret.truth != "true" or agent in secret.holder):
                    continue
                if (gap := irony_of(agent, secret, belief, present)) >= LEAST_IRONY:
                    is_named = self._teller.short_name(agent) in secret.description
                    stake = 1 + (agent == protagonist) + is_named + (secret.id == topic)
                    if agent in event.cast or stake > 1:
                        gaps.append((gap * stake * secret.dramatic_weight, agent, secret))
        if not gaps:
            return self._old_news(at)
        _, agent, secret = max(gaps, key=lambda gap: gap[0])
        self._noted[secret.id].add(agent)
        return f"{self._old_news(at)} {self._ignorance(agent, secret, present, at)}".strip()

    def _ignorance(self, agent: str, secret: Secret, present: list[str], at: int) -> str:
        belief = self._run.history.belief
        who = self._teller.short_name(agent) + ("" if agent in self._run.events[at].cast else ", nearby,")
        verb = {
            UNKNOWN: "does not know",
            BELIEVES_FALSE: "does not believe",
            BELIEVES_TRUE: "wrongly believes",
        }
        note = f"{who} {verb[belief(agent, secret.id, at)]} {self._teller.secret(secret.id, 'about')}"
        right = BELIEVES_TRUE if secret.truth == "true" else BELIEVES_FALSE
        knowers = [other for other in present if other != agent and belief(other, secret.id, at) == right]
        if not knowers:
            return full_stop(note)
        return f"{full_stop(note)} {self._names(knowers)} {'know' if knowers[1:] else 'knows'} the truth."

    def _old_news(self, at: int) -> str:
        told = [change for change in self._run.history.changes[at] if change.delta.kind == "belief"]
        knew = [change.agent for change in told if change.before == change.after == BELIEVES_TRUE]
        return f"{self._names(knew)} had already heard." if knew and self._teller.states_secret(at) else ""

    def _names(self, agents: list[str]) -> str:
        return listed(map(self._teller.short_name, dict.fromkeys(agents)))

    def _beliefs(self, at: int) -> Iterator[str]:
        groups: dict[tuple[str, str], list[str]] = defaultdict(list)
        for change in self._run.history.changes[at]:
            if change.delta.kind == "belief" and change.before != change.after:
                groups[change.delta.attribute, change.after].append(change.agent)
        for (secret, belief), agents in groups.items():
            truth = _TRUTH.get(self._run.secrets[secret].truth) if secret in self._run.secrets else None
            if belief == SUSPECTS:
                brief, full = "now suspect{s} it", "begin{s} to suspect {secret}"
            else:
                brief, full = _NEW_BELIEFS.get((belief, truth), ("forget{s} it", "forget{s} {secret}"))
            wording = brief if self._teller.states_secret(at) == secret else full
            ending = "" if len(set(agents)) > 1 else "s"
            yield f"{self._names(agents)} {wording.format(s=ending, secret=self._teller.secret(secret))}"
        collapse = self._run.events[at].metrics.irony_collapse
        if groups and collapse and collapse.detected:
            yield "The pretence in the room collapses"

    def _bonds(self, changes: list[Change]) -> Iterator[str]:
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
                groups[agent, bond, _movement(size)].append(other)
            elif agent < other:
                between = self._names([agent, other])
                yield f"{spoken(bond).capitalize()} between {between} {_movement((size + back) / 2)}"
        for (agent, bond, movement), others in groups.items():
            feeling = _BONDS.get(bond, f"{spoken(bond)} towards")
            yield f"{self._teller.short_name(agent)}’s {feeling} {self._names(others)} {movement}"


def _feeling(emotion: str, level: float) -> str:
    degree = (level >= STRONGLY_FELT) + (level >= OVERWHELMING)
    name = spoken(emotion)
    return _FEELINGS.get(emotion, (f"touched by {name}", f"full of {name}", f"overcome by {name}"))[degree]


def _movement(size: float) -> str:
    degree = " sharply" if abs(size) >= SHARP else " a little" if abs(size) < SLIGHT else ""
    return ("grows" if size > 0 else "falls") + degree
