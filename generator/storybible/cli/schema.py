import click
from pydantic import BaseModel

from storybible.arcs.library.pins import Pins
from storybible.bible.canon import Canon
from storybible.cli.output import StoryBibleCommand, print_json
from storybible.simulation.events.model import EventExport
from storybible.simulation.world.schema import WorldFile

MODELS: dict[str, type[BaseModel]] = {"canon": Canon, "events": EventExport, "arcs": Pins, "world": WorldFile}


@click.command("schema", cls=StoryBibleCommand)
@click.argument("file", type=click.Choice(list(MODELS), case_sensitive=False))
def command(file: str) -> None:
    """Print the JSON Schema of a file that you write, so that your editor can check it as you type."""
    print_json(
        {"$schema": "https://json-schema.org/draft/2020-12/schema", **MODELS[file].model_json_schema()}
    )
