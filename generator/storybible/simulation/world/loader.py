"""Merges world files into a `World`. A later file overrides an earlier one; order within a file is ignored."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from pathlib import Path
from typing import Any, TypeVar

import networkx as nx

from storybible.errors import StoryBibleError
from storybible.simulation.world import rules, schema
from storybible.simulation.world.clock import Distance
from storybible.simulation.world.export import Relation
from storybible.simulation.world.geography import Geography
from storybible.simulation.world.layer import Layer, Located, read_layer
from storybible.simulation.world.model import World
from storybible.wording import did_you_mean, listed

# A `present` of this or less marks a holding, such as a lord's distant manor, and not a location.
HALF_PRESENT = 0.5

Nodes = Mapping[str, Located[schema.AnyNode]]
EntryT = TypeVar("EntryT", bound=schema.WorldEntry)
KeyT = TypeVar("KeyT", bound=tuple[str, ...])


def read_world(paths: Sequence[Path]) -> World:
    layers = [read_layer(path) for path in paths]
    nodes = _merge_nodes(layers)
    for layer in layers:
        for located in layer.entries():
            _check_references(located, nodes)
    header = _merge_fields(layer.header.entry for layer in layers)
    player = _find_player(nodes, layers[0])
    locations = _locations(layers, nodes, player)
    links = _merge_strengths(map(_narrative_links, layers))
    return World(
        name=header.name.strip() or header.id or paths[-1].stem,
        tagline=header.tagline,
        start_minute=_merge_fields(layer.header.entry.opening for layer in layers).time or 0,
        tuning=_tuning(layers),
        player=player,
        characters=_of_type(nodes, schema.Character),
        places=_of_type(nodes, schema.Place),
        narratives=_of_type(nodes, schema.Narrative),
        tensions=_of_type(nodes, schema.Tension),
        beliefs=_merge_strengths(map(_beliefs, layers)),
        locations=locations,
        links={key: strength for key, strength in links.items() if strength},
        geography=_geography(layers, _of_type(nodes, schema.Place)),
        timeline=_timeline(layers, _of_type(nodes, schema.Tension)),
        notes=tuple(map(str, _warnings(layers, nodes, locations))),
        unused_keys=tuple(filter(None, (layer.unused_keys() for layer in layers))),
    )


def _merge_fields(entries: Iterable[EntryT]) -> EntryT:
    merged, *later = entries
    for entry in later:
        merged = merged.model_copy(update={k: v for k, v in entry if k in entry.model_fields_set})
    return merged


def _merge_nodes(layers: Sequence[Layer]) -> Nodes:
    nodes: dict[str, Located[schema.AnyNode]] = {}
    for located in (located for layer in layers for located in layer.nodes):
        node = located.entry
        if earlier := nodes.get(node.id):
            if earlier.document is located.document or earlier.entry.type != node.type:
                where = f"line {earlier.line} of {earlier.document.path.name}"
                raise located.error(
                    f"“{node.id}” is already the id of the {earlier.entry.type} on {where}.",
                    remedy="Give each node an id of its own.",
                    at=["id"],
                )
            node = _merge_fields([earlier.entry, node])
        nodes[node.id] = Located(node, located.document, located.place)
    return dict(sorted(nodes.items()))


def _of_type(nodes: Nodes, model: type[EntryT]) -> dict[str, EntryT]:
    return {name: located.entry for name, located in nodes.items() if isinstance(located.entry, model)}


def _links(layer: Layer, model: type[EntryT]) -> Iterator[tuple[EntryT, Located[schema.AnyLink]]]:
    return ((located.entry, located) for located in layer.links if isinstance(located.entry, model))


def _check_references(located: Located[schema.WorldEntry], nodes: Nodes) -> None:
    for place, name, kind in located.entry.references():
        if name in nodes and kind in (None, nodes[name].entry.type):
            continue
        hint = did_you_mean(name, (other for other in nodes if kind in (None, nodes[other].entry.type)))
        if name in nodes:
            problem = f"“{name}” is a {nodes[name].entry.type}, and a {kind} belongs here.{hint}"
            raise located.error(problem, remedy="Check that the ids are the right way round.", at=place)
        raise located.error(
            f"There is no {kind or 'node'} with the id “{name}”.{hint}",
            remedy="Correct the id, add it under “nodes”, or also name the file that has it.",
            at=place,
        )


def _find_player(nodes: Nodes, first: Layer) -> str:
    characters = _of_type(nodes, schema.Character)
    players = [name for name, character in characters.items() if character.character_type == "player"]
    if len(players) > 1:
        raise nodes[players[1]].error(
            f"A world has one player, and this has {listed(f'“{name}”' for name in players)}.",
            remedy="Give the others another character_type, such as companion.",
            at=["character_type"],
        )
    if players:
        return players[0]
    remedy = "Give the character whom the story follows “character_type: player”."
    for name, character in characters.items():
        if hint := did_you_mean(character.character_type, ["player"]):
            problem = f"The world has no player, but “{name}” is a “{character.character_type}”.{hint}"
            raise nodes[name].error(problem, remedy=remedy, at=["character_type"])
    problem = f"The world has no player.{did_you_mean('player', characters)}"
    raise first.header.error(problem, remedy=remedy, at=["nodes"])


def _tuning(layers: Sequence[Layer]) -> schema.Tuning:
    tuning = _merge_fields(layer.header.entry.settings for layer in layers)
    if tuning.target_min_energy > tuning.target_max_energy:
        last = [layer for layer in layers if layer.header.entry.settings.model_fields_set][-1]
        raise last.header.error(
            f"The lower energy target, {tuning.target_min_energy:g}, "
            f"is above the upper one, {tuning.target_max_energy:g}.",
            remedy="Lower target_min_energy, or raise target_max_energy.",
            at=["settings"],
        )
    return tuning


def _merge_strengths(layers: Iterable[Iterable[tuple[KeyT, float]]]) -> dict[KeyT, float]:
    """Within a layer the highest strength for a key wins, and across layers the last."""
    merged: dict[KeyT, float] = {}
    for strengths in layers:
        merged.update(sorted(strengths))
    return dict(sorted(merged.items()))


def _beliefs(layer: Layer) -> Iterator[tuple[tuple[str, str], float]]:
    return (((link.character, link.narrative), link.believes) for link, _ in _links(layer, schema.Belief))


def _narrative_links(layer: Layer) -> Iterator[tuple[tuple[str, str, Relation], float]]:
    for link, _ in _links(layer, schema.NarrativeLink):
        for relation in rules.LINK_FACTORS:
            if (strength := getattr(link, relation)) is not None and link.from_ != link.to:
                ends = (link.from_, link.to)
                source, target = sorted(ends) if relation in rules.MUTUAL_RELATIONS else ends
                yield (source, target, relation), strength


def _locations(layers: Sequence[Layer], nodes: Nodes, player: str) -> dict[str, str]:
    locations: dict[str, str] = {}
    for layer in layers:
        if layer.header.entry.location:
            locations[player] = layer.header.entry.location
        for node in (located.entry for located in layer.nodes):
            if isinstance(node, schema.Character) and node.location:
                locations[node.id] = node.location
        linked: dict[str, str] = {}
        for link, located in _links(layer, schema.Presence):
            character, place = link.ends
            if link.present > HALF_PRESENT and linked.setdefault(character, place) != place:
                raise located.error(
                    f"{nodes[character].entry.title} is already at “{linked[character]}”.",
                    remedy="Keep one place, and move them later with a “travel” entry in the timeline.",
                )
        locations |= linked
    return dict(sorted(locations.items()))


def _geography(layers: Sequence[Layer], places: Mapping[str, schema.Place]) -> Geography:
    nesting: nx.DiGraph[str] = nx.DiGraph()
    nesting.add_nodes_from(places)
    roads: dict[tuple[str, str], Distance] = {}
    for layer in layers:
        nesting.add_edges_from(
            (*link.ends, {"at": located}) for link, located in _links(layer, schema.Contains)
        )
        own = [road for road, _ in _links(layer, schema.Road)]
        for road in sorted(own, key=lambda road: road.path_distance, reverse=True):
            roads[min(road.from_, road.to), max(road.from_, road.to)] = road.path_distance
    if not nx.is_directed_acyclic_graph(nesting):
        parent, child = nx.find_cycle(nesting)[-1][:2]
        closing: Located[schema.AnyLink] = nesting.edges[parent, child]["at"]
        raise closing.error(f"This puts “{child}” inside itself.", remedy="Check which place contains which.")
    return Geography(nesting, (name for name in places if places[name].place_type == "region"), roads)


def _timeline(
    layers: Sequence[Layer], tensions: Mapping[str, schema.Tension]
) -> tuple[schema.AnyTimelineEntry, ...]:
    timeline: dict[tuple[Any, ...], Located[schema.AnyTimelineEntry]] = {}
    for located in (located for layer in layers for located in layer.timeline):
        entry = located.entry
        subject = (name for _, name, kind in entry.references() if kind != "place")
        key = (entry.at, entry.type, *subject)
        if (earlier := timeline.get(key)) and earlier.document is located.document and earlier.entry != entry:
            raise located.error(
                f"The entry on line {earlier.line} changes the same thing at the same time.",
                remedy="Keep one of them, or give one a later time.",
            )
        if isinstance(entry, schema.Reset) and entry.pressure >= tensions[entry.tension].breaking_point:
            raise located.error(
                f"This leaves “{entry.tension}” at or over its breaking point.",
                remedy=f"Reset it to less than {tensions[entry.tension].breaking_point:g}.",
                at=["pressure"],
            )
        timeline[key] = located
    return tuple(timeline[key].entry for key in sorted(timeline))


def _warnings(
    layers: Sequence[Layer], nodes: Nodes, locations: Mapping[str, str]
) -> Iterator[StoryBibleError]:
    for name, character in _of_type(nodes, schema.Character).items():
        if locations and name not in locations:
            problem = f"{character.title} starts nowhere, which counts as far away."
            yield nodes[name].error(problem, remedy="Place them with a “present” link.")
    for name, tension in _of_type(nodes, schema.Tension).items():
        if tension.pressure_type == "gradual" and tension.checkpoints:
            problem = f"“{name}” is gradual, so its times are not used."
            yield nodes[name].error(problem, remedy="Give it “pressure_type: hybrid” to use them.")
        elif not tension.checkpoints and (tension.pressure_type == "scheduled" or not tension.narratives):
            remedy = "Give it narratives to grow from, or a progression if it is scheduled."
            yield nodes[name].error(f"Nothing can raise the pressure of “{name}”.", remedy=remedy)
    for layer in layers:
        for link, located in _links(layer, schema.NarrativeLink):
            if link.from_ == link.to:
                yield located.error(
                    f"This joins “{link.to}” to itself, and is left out.", remedy="Check its ids."
                )
