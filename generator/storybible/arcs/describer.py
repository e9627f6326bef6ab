"""Turns an event into an English sentence that has a subject and no raw ids."""

import re
from collections import Counter

from storybible.arcs.stakes import secret_of
from storybible.arcs.verbs import as_predicate
from storybible.simulation.events.model import BELIEVES_FALSE, BELIEVES_TRUE, Event
from storybible.simulation.events.run import Run, spoken
from storybible.wording import listed

CROWD = 3

_ENDS_SENTENCE = re.compile(r"[.!?…。][\"'”’)]*$")
_BLOCKED = re.compile(r"(?:\[blocked\]\s*)+", re.IGNORECASE)
# An id that the export never declares: a whole text such as `wine_cellar`, or a word such as `secret_debt`.
_STRAY_ID = re.compile(r"^[a-z\d]+(?:_[a-z\d]+)+$|\b(?:secret|claim)(?:_[a-z\d]+)+\b")
_PLACEHOLDER = re.compile(r"(?:\(\w+\) )?(?P<type>\w+)(?: \(\w+\)| #\d+)?\.?")
_SECRET_COMMAND = re.compile(r"(confide|reveal|lie)\b", re.IGNORECASE)
_BLOCKED_CONFIDE = re.compile(r" is about to confide about [^,]+ secret to ([^,]+), but cannot\.$")
_MOVE = re.compile(r"(?:move|go) to (.+)", re.IGNORECASE)
_COMMON_OPENER = re.compile(r"(?:The|An?|There|Some\w*|No(?:body)?|Every\w*|It|One|Both|Half|All|Most) ")

# For an event with no real description, by type: (with other characters, alone).
_PREDICATES = {
    "chat": ("talks with {}", "makes conversation"),
    "confide": ("confides in {}", "shares a confidence"),
    "conflict": ("confronts {}", "picks a quarrel"),
    "internal": ("thinks about {}", "is lost in thought"),
    "lie": ("lies to {}", "tells a lie"),
    "observe": ("watches {}", "looks around"),
    "physical": ("does something with {}", "is busy with something"),
    "reveal": ("tells {} the truth", "tells the truth"),
    "social_move": ("moves off with {}", "moves off"),
}
# Shorter predicates, for an actor who is named in the secret that they tell or deny.
_OWN_SECRET = {
    "confides to {} ": "confides in {}",
    "reveals to {} ": "comes clean to {}",
    "lies to {}, denying ": "lies to {}, and denies the truth",
}
_STOCK_DESCRIPTIONS = frozenset({"", "think", "group chat"})
_OUTBURSTS = {
    "breakdown": "breaks down in front of {}",
    "explosion": "explodes at {}",
    "desperate_gambit": "makes a desperate gamble in front of {}",
}
_SEEN = {"conflict": "a quarrel", "reveal": "a revelation", "catastrophe": "an outburst"}


def full_stop(words: str) -> str:
    return words if not words or _ENDS_SENTENCE.search(words) else words + "."


class EventDescriber:
    def __init__(self, run: Run) -> None:
        self._run = run
        self._words = Counter(word for agent in run.agents.values() for word in set(agent.name.split()))
        self._names = frozenset(self._words)
        coded = [key for key in (*run.secrets, *run.agents, *run.places) if re.search(r"[\d_:-]", key)]
        coded = sorted((key for key in coded if re.search(r"[^\W\d]", key)), key=len, reverse=True)
        self._ids = re.compile(rf"(?<!\w)(?:{'|'.join(map(re.escape, coded)) or '(?!)'})(?!\w)")

    def short_name(self, agent: str) -> str:
        """Return “Ada” for the agent `ada`, named Ada Finch, as the export's own sentences would."""
        name = self._run.name_of(agent)
        return next((word for word in name.split() if word.casefold() == agent.casefold()), name)

    def secret(self, secret: str, preposition: str = "") -> str:
        """Phrase a secret as a verb's object: “that ...” if it is a sentence, else after `preposition`."""
        known = self._run.secrets.get(secret)
        words = known.description if known else ""
        if not words:
            return f"{preposition} {self._secret_label(secret)}".strip()
        is_sentence = bool(_ENDS_SENTENCE.search(words)) or words.split()[0] in self._names
        words = self.plain(words).rstrip(".")
        words = words[0].lower() + words[1:] if _COMMON_OPENER.match(words) else words
        return f"that {words}" if is_sentence else f"{preposition} “{words}”".strip()

    def plain(self, words: str) -> str:
        """Replace the raw ids in a text with names."""

        def named(match: re.Match[str]) -> str:
            if match[0] in self._run.agents:
                return self._run.name_of(match[0])
            return (
                self._secret_label(match[0])
                if match[0] in self._run.secrets
                else self._run.place_name(match[0])
            )

        return _STRAY_ID.sub(lambda match: spoken(match[0]), self._ids.sub(named, " ".join(words.split())))

    def sentence(self, at: int) -> str:
        """Describe an event for display: `literal`, rephrased where that would be clumsy."""
        event, literal = self._run.events[at], self.literal(at)
        actor, others = self._run.name_of(event.source_agent), listed(map(self._run.name_of, event.cast[1:]))
        if stopped := _BLOCKED_CONFIDE.search(literal):
            return f"{actor} is about to confide in {stopped[1]}, but cannot."
        secret = self._run.secrets.get(self.states_secret(at))
        if not (secret and others and self.short_name(event.source_agent) in secret.description):
            return literal
        stated = self.secret(secret.id)
        predicate = _OWN_SECRET.get(
            literal.removeprefix(f"{actor} ").partition(stated)[0].replace(others, "{}")
        )
        if not (predicate and stated.startswith("that ")):
            return literal
        return f"{actor} {predicate.format(others)}: {full_stop(self.plain(secret.description))}"

    def literal(self, at: int) -> str:
        """Describe an event, keeping close to the export. Changing this wording makes saved prose stale."""
        event = self._run.events[at]
        actor, given = self._run.name_of(event.source_agent), " ".join(event.description.split())
        if blocked := _BLOCKED.match(given):
            return full_stop(f"{actor} is about to {self._intention(given[blocked.end() :])}, but cannot")
        if predicate := self._predicate_from_fields(event, given, at):
            return full_stop(f"{actor} {predicate}")
        words = self.plain(given)
        if words.partition(" ")[0] == event.source_agent and event.source_agent not in self._names:
            return full_stop(actor + words.removeprefix(event.source_agent))
        if predicate := as_predicate(words, self._names):
            return full_stop(f"{actor} {predicate}")
        has_subject = _ENDS_SENTENCE.search(words) or _COMMON_OPENER.match(words)
        if has_subject or self._mentions(words, event.source_agent):
            return full_stop(words)
        return full_stop(f"{actor}: {words}")

    def states_secret(self, at: int) -> str:
        """Return the secret that an event's sentence spells out, if any."""
        secret = secret_of(self._run.events[at])
        return secret if secret and self.secret(secret) in self.literal(at) else ""

    def _mentions(self, words: str, agent: str) -> bool:
        return any(word in words for word in self._run.name_of(agent).split())

    def _secret_label(self, secret: str) -> str:
        known = self._run.secrets.get(secret)
        owner = known and (known.about or next(iter(known.holder), ""))
        return f"{self.short_name(owner)}’s secret" if owner else "a secret"

    def _intention(self, command: str) -> str:
        words = self.plain(command).rstrip(".") or "act"
        return words[0].lower() + words[1:]

    def _predicate_from_fields(self, event: Event, given: str, at: int) -> str | None:
        """Build a predicate from an event's fields, if its description is a placeholder such as “chat #3”."""
        others = listed(
            map(self.short_name if len(event.cast) > CROWD else self._run.name_of, event.cast[1:])
        )
        placeholder = _PLACEHOLDER.fullmatch(given)
        is_stock = given.lower() in _STOCK_DESCRIPTIONS or (
            placeholder and placeholder["type"].lower() == event.type
        )
        secret = secret_of(event)
        if event.type == "catastrophe" and is_stock:
            return self._outburst(event, others or "everyone", at)
        if secret and others and (is_stock or (_SECRET_COMMAND.match(given) and secret in given)):
            if event.type == "confide":
                return f"confides to {others} {self.secret(secret, 'about')}"
            if event.type == "reveal":
                return f"reveals to {others} {self.secret(secret)}"
            if event.type == "lie":
                return self._lie(secret, others, at)
        is_move = event.type == "social_move" and (is_stock or _MOVE.match(given))
        if is_move and (move := self._move(event, at)):
            return move
        if given.lower().startswith("witnessed ") and (seen := event.detail("witnessed_event_type")):
            return self._witnessed(event, seen)
        if is_stock:
            together, alone = _PREDICATES.get(event.type, ("is with {}", "is alone"))
            return together.format(others) if others else alone
        observed = event.detail("observed_agent")
        if event.type == "observe" and given.lower().startswith("observe ") and observed:
            return f"watches {self._run.name_of(observed)}"
        return None

    def _lie(self, secret: str, others: str, at: int) -> str:
        told = {change.after for change in self._run.history.belief_changes(at)}
        if BELIEVES_FALSE in told:
            return f"lies to {others}, denying {self.secret(secret)}"
        if BELIEVES_TRUE in told:
            return f"lies to {others}, claiming {self.secret(secret)}"
        return f"lies to {others} about {self._secret_label(secret)}"

    def _outburst(self, event: Event, others: str, at: int) -> str:
        predicate = _OUTBURSTS.get(event.detail("subtype"), "loses control in front of {}").format(others)
        told = [change for change in self._run.history.belief_changes(at) if change.after == BELIEVES_TRUE]
        if not told:
            return predicate
        secret = told[0].delta.attribute
        if any(change.before != change.after for change in told):
            return f"{predicate}, and it comes out {self.secret(secret, 'about')}"
        return f"{predicate}, saying aloud {self.secret(secret)}"

    def _move(self, event: Event, at: int) -> str | None:
        origin, destination = self._run.history.place(event.source_agent, at - 1), self.destination(at)
        if not destination or destination == origin:
            return None
        if not origin:
            return f"goes to {self.the_place(destination)}"
        return f"leaves {self.the_place(origin)} for {self.the_place(destination)}"

    def destination(self, at: int) -> str:
        """Return where an event's actor is afterwards, if the export says."""
        event = self._run.events[at]
        return event.detail("destination") or self._run.history.place(event.source_agent, at)

    def the_place(self, place: str) -> str:
        """Add “the” if the place's description treats its name as a common noun: the kitchen, but Skerrow."""
        name, known = self._run.place_name(place), self._run.places.get(place)
        is_common = known and (name.lower() in known.description or _COMMON_OPENER.match(known.description))
        is_plain = known and spoken(place) == name.lower() and name not in known.description
        return (
            f"the {name.lower()}" if is_common and is_plain and not name.lower().startswith("the ") else name
        )

    def _witnessed(self, event: Event, kind: str) -> str:
        at = self._run.position.get(event.detail("witnessed_event"))
        if at is None:
            return f"witnesses {_SEEN.get(kind, 'what happens')}"
        actor, *others = map(self._run.name_of, self._run.events[at].cast)
        if kind == "conflict" and others:
            return f"sees {actor} confront {listed(others)}"
        if kind == "reveal" and others:
            return f"sees {actor} reveal something to {listed(others)}"
        return f"witnesses {_SEEN.get(kind, 'what happens')} involving {actor}"
