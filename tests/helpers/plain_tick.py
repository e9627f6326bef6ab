"""The energy tick with loops and dictionaries, as the standard that the fast one must meet.

It shares only the reader and the map with the package. Its numbers are written out on purpose.
"""

from collections import defaultdict

FACTORS = {"contradicts": 0.3, "supports": 0.2, "elaborates": 0.15, "subsumes": 0.1, "supersedes": 0.25}
CONNECTIONS = {"player": 1.0, "companion": 0.8, "major": 0.6, "minor": 0.4, "background": 0.2}
SLACK = 1e-9


class PlainWorld:
    def __init__(self, world):
        self.world = world
        self.tick = 0
        self.decay_rate = 0.02
        self.flips = []
        self.energy = {k: n.weight if n.energy is None else n.energy for k, n in world.narratives.items()}
        self.weight = {k: n.weight for k, n in world.narratives.items()}
        self.focus = {k: n.focus for k, n in world.narratives.items()}
        self.last_active = dict.fromkeys(world.narratives, 0)
        self.level = {k: t.pressure for k, t in world.tensions.items()}
        self.armed = set(world.tensions)
        self.locations = dict(world.locations)
        self.believers = {k: {} for k in world.narratives}
        for (character, narrative), strength in world.beliefs.items():
            self.believers[narrative][character] = strength
        self.about = {k: [] for k in world.characters}
        for name, narrative in world.narratives.items():
            for character in set(narrative.about.characters):
                self.about[character].append(name)
        self.links = {k: [] for k in world.narratives}
        for (source, target, relation), strength in world.links.items():
            self.links[source].append((target, relation, strength))
            if relation in ("contradicts", "supports"):
                self.links[target].append((source, relation, strength))
        self.planned = defaultdict(list)
        for happening in world.timeline:
            self.planned[world.tick_at(happening.at)].append(happening)

    def run(self, ticks):
        for _ in range(ticks):
            self.tick += 1
            for happening in self.planned.get(self.tick, ()):
                self.apply(happening)
            self.charge_characters()
            self.inject()
            self.propagate()
            self.decay()
            self.adjust_decay_rate()
            self.weight = {name: self.next_weight(name) for name in self.weight}
            self.build_pressure()
            self.find_flips()
        return self

    def apply(self, happening):
        if happening.type == "travel":
            self.locations[happening.character] = happening.to
        elif happening.type == "reset":
            self.level[happening.tension] = happening.pressure
            self.armed.add(happening.tension)
            self.refresh(self.world.tensions[happening.tension].narratives)
        else:
            if happening.type == "belief":
                self.believers[happening.narrative][happening.character] = happening.believes
            if happening.type == "focus":
                self.focus[happening.narrative] = happening.focus
            self.refresh([happening.narrative])

    def refresh(self, narratives):
        self.last_active.update(dict.fromkeys(narratives, self.tick))

    def player_belief(self, narrative):
        return self.believers[narrative].get(self.world.player, 0)

    def charge_characters(self):
        here = self.locations.get(self.world.player)
        self.character_energy, self.importance, self.distance = {}, {}, {}
        for name, character in self.world.characters.items():
            intensity = sum(map(self.player_belief, self.about[name]))
            proximity = self.world.geography.proximity(here, self.locations.get(name))
            self.character_energy[name] = intensity * proximity
            usual = CONNECTIONS.get(character.character_type, 0.4)
            self.importance[name] = proximity * (
                usual if character.connection is None else character.connection
            )
            if intensity or character.character_type == "companion":
                self.distance[name] = 1
        self.distance[self.world.player] = 0

    def inject(self):
        for narrative, believers in self.believers.items():
            for character, strength in believers.items():
                self.energy[narrative] += self.character_energy[character] * strength * 0.1

    def propagate(self):
        changes = []
        for source, links in self.links.items():
            energy, transfers, cost = self.energy[source], [], 0
            for target, relation, strength in links:
                amount = energy * strength * FACTORS[relation]
                transfers.append((target, amount))
                cost += amount * 1.5 if relation == "supersedes" else amount
            scale = energy / 2 / cost if cost > energy / 2 else 1
            changes.append((source, -cost * scale))
            changes.extend((target, amount * scale) for target, amount in transfers)
        for name, amount in changes:
            self.energy[name] += amount

    def decay(self):
        for name, narrative in self.world.narratives.items():
            if self.last_active[name] >= self.tick - 10:
                continue
            rate = self.decay_rate
            if narrative.narrative_type in ("oath", "blood", "debt"):
                rate *= 0.25
            if self.focus[name] > 1:
                rate /= self.focus[name]
            self.energy[name] = max(self.energy[name] * (1 - rate), 0.01)

    def adjust_decay_rate(self):
        total, tuning = sum(self.energy.values()), self.world.tuning
        factors = []
        if total > tuning.target_max_energy:
            factors.append(1.05)
        if total < tuning.target_min_energy:
            factors.append(0.95)
        if self.level:
            average = sum(self.level.values()) / len(self.level)
            any_hot = any(level > 0.7 + SLACK for level in self.level.values())
            recent = sum(self.tick - tick <= 12 for _, tick in self.flips)
            if (average < 0.3 - SLACK or not any_hot) and total <= tuning.target_max_energy:
                factors.append(0.9)
            if average > 0.6 + SLACK or recent > 3:
                factors.append(1.1)
        for factor in factors:
            self.decay_rate = max(0.005, min(self.decay_rate * factor, 0.1))

    def next_weight(self, name):
        weight, focus = self.weight[name], self.focus[name]
        intensity = sum(self.importance[who] * strength for who, strength in self.believers[name].items())
        if self.player_belief(name):
            connection = 1
        else:
            known = [c for c in self.world.narratives[name].about.characters if c in self.distance]
            connection = max((1 / (1 + self.distance[c]) for c in known), default=0.1)
        bonus = sum(
            min(weight, self.weight[other]) * 0.5
            for other, relation, _ in self.links[name]
            if relation == "contradicts" and self.player_belief(other)
        )
        age = self.tick - self.last_active[name]
        recency = 1 if age <= 10 else 0.8 if age <= 50 else 0.5 if age <= 100 else 0.2
        gap = min(1, intensity * connection * (1 + bonus) * recency) - weight
        return weight + gap * min(1, focus if gap > 0 else 1 / focus)

    def build_pressure(self):
        for name, tension in self.world.tensions.items():
            members = set(tension.narratives)
            if tension.pressure_type != "scheduled" and members:
                focus = sum(self.focus[n] for n in sorted(members)) / len(members)
                gain = 5 * tension.base_rate * focus * max(self.weight[n] for n in members)
                if self.world.tuning.energy_drives_pressure:
                    hottest = max(self.energy[n] for n in members)
                    gain *= hottest / (1 + hottest)
                self.level[name] = min(self.level[name] + gain, 1)
            if tension.pressure_type != "gradual":
                for minute, floor in tension.checkpoints:
                    if self.world.tick_at(minute) == self.tick:
                        self.level[name] = max(self.level[name], floor)

    def find_flips(self):
        for name, tension in self.world.tensions.items():
            if name in self.armed and self.level[name] >= tension.breaking_point - SLACK:
                self.armed.remove(name)
                self.flips.append((name, self.tick))
                self.refresh(tension.narratives)
