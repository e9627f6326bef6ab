"""Parses and validates one world file (a layer), keeping each entry's position for error messages."""

from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import Any, Generic, TypeVar, get_args

from storybible.errors import StoryBibleError, shown_path
from storybible.files.documents import Document, KeyPath, read_yaml
from storybible.files.records import keys_of, records_in
from storybible.simulation.world.export import is_world_export
from storybible.simulation.world.schema import (
    AnyLink,
    AnyNode,
    AnyTimelineEntry,
    Checkpoint,
    Header,
    Tension,
    WorldEntry,
)
from storybible.wording import SLIP_SCORE, did_you_mean, listed, nearest

SEE_THE_MANUAL = "The manual's page on worlds shows each kind of entry."
_SECTIONS: dict[str, Any] = {"nodes": AnyNode, "links": AnyLink, "timeline": AnyTimelineEntry}

_SCALAR_TYPES = (str, int, float)
_VALUE_TYPES: dict[str, Any] = {
    **dict.fromkeys((*_SECTIONS, "progression"), list),
    **dict.fromkeys(("about", "opening", "settings"), dict),
    **dict.fromkeys(("characters", "narratives", "places", "things"), (list, str)),
}

EntryT = TypeVar("EntryT", bound=WorldEntry, covariant=True)


@dataclass(frozen=True)
class Located(Generic[EntryT]):
    """An entry with its document and key path."""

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
    header: Located[Header]
    nodes: list[Located[AnyNode]]
    links: list[Located[AnyLink]]
    timeline: list[Located[AnyTimelineEntry]]

    def entries(self) -> Iterator[Located[WorldEntry]]:
        yield from (self.header, *self.nodes, *self.links, *self.timeline)

    def unused_keys(self) -> str | None:
        """Return a warning that lists each unknown key with its first line, if there are any."""
        document = self.header.document
        places = [
            (*place, key)
            for located in self.entries()
            for place, entry in records_in(located.entry, WorldEntry, located.place)
            for key in entry.model_extra or ()
            if place or key not in _SECTIONS
        ]
        first = {place[-1]: place for place in reversed(places) if place[-1] != "$schema"}
        named = [
            f"{key} (line {line})" for line, key in sorted((document.line_of(p), k) for k, p in first.items())
        ]
        if not named:
            return None
        return f"{shown_path(document.path)}: the simulation does not use {listed(named, 'or')}."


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


def _section(document: Document, section: str) -> Iterator[Located[Any]]:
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
) -> Located[EntryT]:
    if model.model_config.get("extra") == "allow":
        _refuse_misspelt_keys(document, place, data, keys_of(model))
    for name, field in model.model_fields.items():
        if isinstance(data.get(name), dict) and isinstance(field.default, WorldEntry):
            _refuse_misspelt_keys(document, (*place, name), data[name], keys_of(type(field.default)))
    steps = data.get("progression") if model is Tension else None
    for index, step in enumerate(steps) if isinstance(steps, list) else ():
        if isinstance(step, dict):
            _refuse_misspelt_keys(document, (*place, "progression", index), step, keys_of(Checkpoint))
    return Located(document.validate(model, at=place, remedy=SEE_THE_MANUAL), document, place)


def _refuse_misspelt_keys(
    document: Document, place: KeyPath, data: dict[str, Any], known: frozenset[str]
) -> None:
    for key in sorted(data.keys() - known):
        near = nearest(key, known - data.keys(), SLIP_SCORE)
        # The value's type must fit too: “setting: a village” is not a typo of “settings”, which is a mapping.
        if near and isinstance(data[key], _VALUE_TYPES.get(near, _SCALAR_TYPES)):
            raise document.error(
                (*place, key),
                f"“{key}” would be ignored. Did you mean “{near}”?",
                remedy="Correct it, or give a key of your own a less similar name.",
            )
