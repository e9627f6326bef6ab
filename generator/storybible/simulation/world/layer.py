"""One world file, as checked entries that remember their lines."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import Any, Generic, TypeVar, get_args

from storybible.errors import StoryBibleError, shown_path
from storybible.files.documents import Document, KeyPath, read_yaml
from storybible.files.records import keys_of, records_in
from storybible.simulation.world.export import is_world_export
from storybible.simulation.world.schema import (
    AnyHappening,
    AnyLink,
    AnyNode,
    Checkpoint,
    Entry,
    Header,
    Tension,
)
from storybible.wording import SLIP_SCORE, did_you_mean, listed, nearest

SEE_THE_MANUAL = "The manual's page on worlds shows each kind of entry."
_SECTIONS: dict[str, Any] = {"nodes": AnyNode, "links": AnyLink, "timeline": AnyHappening}

_PLAIN = (str, int, float)
_SHAPES: dict[str, Any] = {
    **dict.fromkeys((*_SECTIONS, "progression"), list),
    **dict.fromkeys(("about", "opening", "settings"), dict),
    **dict.fromkeys(("characters", "narratives", "places", "things"), (list, str)),
}

EntryT = TypeVar("EntryT", bound=Entry, covariant=True)


@dataclass(frozen=True)
class Placed(Generic[EntryT]):
    entry: EntryT
    document: Document
    place: KeyPath

    def error(self, problem: str, *, remedy: str, at: KeyPath = ()) -> StoryBibleError:
        return self.document.error((*self.place, *at), problem, remedy=remedy)

    @property
    def line(self) -> int:
        return self.document.line_of(self.place)


@dataclass(frozen=True)
class Layer:
    header: Placed[Header]
    nodes: list[Placed[AnyNode]]
    links: list[Placed[AnyLink]]
    timeline: list[Placed[AnyHappening]]

    def entries(self) -> Iterator[Placed[Entry]]:
        yield from (self.header, *self.nodes, *self.links, *self.timeline)

    def unused_keys(self) -> str | None:
        """Name each key that plays no part, with the first line that has it."""
        document = self.header.document
        places = [
            (*place, key)
            for placed in self.entries()
            for place, entry in records_in(placed.entry, Entry, placed.place)
            for key in entry.model_extra or ()
            if place or key not in _SECTIONS
        ]
        first = {place[-1]: place for place in reversed(places) if place[-1] != "$schema"}
        named = [
            f"{key} (line {line})" for line, key in sorted((document.line_of(p), k) for k, p in first.items())
        ]
        return (
            f"{shown_path(document.path)}: the simulation does not use {listed(named, 'or')}."
            if named
            else None
        )


def read_layer(path: Path) -> Layer:
    document = read_yaml(path)
    if is_world_export(document.data):
        raise StoryBibleError(
            "This is the result of a simulation, not a world.",
            remedy="Name the YAML file that it was made from.",
            file=path,
        )
    if not isinstance(document.data, dict) or not document.data.keys() & {*_SECTIONS, *Header.model_fields}:
        raise document.error((), "A world needs a list of “nodes” and one of “links”.", remedy=SEE_THE_MANUAL)
    _refuse_misspelt_keys(document, (), document.data, keys_of(Header) | _SECTIONS.keys())
    nodes, links, timeline = (list(_section(document, name)) for name in _SECTIONS)
    return Layer(_validate(document, (), document.data, Header), nodes, links, timeline)


def _section(document: Document, section: str) -> Iterator[Placed[Any]]:
    items = document.data.get(section) or []
    if not isinstance(items, list):
        raise document.error(
            [section], f"“{section}” should be a list.", remedy="Start each entry with “- ”."
        )
    models = {
        name: model
        for model in get_args(_SECTIONS[section])
        for name in get_args(model.model_fields["type"].annotation)
    }
    choices = f"Use {listed(models, 'or')}."
    for index, item in enumerate(items):
        if not isinstance(item, dict) or not isinstance(item.get("type"), str):
            raise document.error(
                (section, index), f"This entry of “{section}” needs a “type”.", remedy=choices
            )
        kind = item["type"].strip().lower()
        if kind not in models:
            problem = f"“{kind}” is not a type that belongs in “{section}”.{did_you_mean(kind, models)}"
            raise document.error((section, index, "type"), problem, remedy=choices)
        yield _validate(document, (section, index), item, models[kind])


def _validate(
    document: Document, place: KeyPath, data: dict[str, Any], model: type[EntryT]
) -> Placed[EntryT]:
    if model.model_config.get("extra") == "allow":
        _refuse_misspelt_keys(document, place, data, keys_of(model))
    for name, field in _parts(model).items():
        if isinstance(data.get(name), dict):
            _refuse_misspelt_keys(document, (*place, name), data[name], keys_of(field))
    steps = data.get("progression") if model is Tension else None
    for index, step in enumerate(steps) if isinstance(steps, list) else ():
        if isinstance(step, dict):
            _refuse_misspelt_keys(document, (*place, "progression", index), step, keys_of(Checkpoint))
    return Placed(document.validate(model, at=place, remedy=SEE_THE_MANUAL), document, place)


def _refuse_misspelt_keys(
    document: Document, place: KeyPath, data: dict[str, Any], known: frozenset[str]
) -> None:
    for key in sorted(data.keys() - known):
        near = nearest(key, known - data.keys(), SLIP_SCORE)
        # “setting: a village” is no slip for “settings”, nor a list of “connections” for “connection”.
        if near and isinstance(data[key], _SHAPES.get(near, _PLAIN)):
            raise document.error(
                (*place, key),
                f"“{key}” would be ignored. Did you mean “{near}”?",
                remedy="Correct it, or give a key of your own a less similar name.",
            )


@cache
def _parts(model: type[Entry]) -> dict[str, type[Entry]]:
    return {name: type(f.default) for name, f in model.model_fields.items() if isinstance(f.default, Entry)}
