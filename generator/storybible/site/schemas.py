"""JSON Schemas of the files that authors write, from the models that read them."""

import json
from collections.abc import Iterator
from typing import Any

from pydantic import BaseModel

from storybible.arcs.pins import Pins
from storybible.bible.canon import Canon
from storybible.simulation.event_model import EventExport
from storybible.simulation.world.schema import WorldFile
from storybible.site.context import Context
from storybible.site.outputs import Download

MODELS: dict[str, type[BaseModel]] = {"canon": Canon, "events": EventExport, "arcs": Pins, "world": WorldFile}


def schema_of(name: str) -> dict[str, Any]:
    return {"$schema": "https://json-schema.org/draft/2020-12/schema", **MODELS[name].model_json_schema()}


def outputs(context: Context) -> Iterator[Download]:
    for name in () if context.for_readers else MODELS:
        yield Download(f"schemas/{name}.json", json.dumps(schema_of(name), indent=1) + "\n")
