"""`storybible schema`"""

import click

from storybible.cli.common import Command, print_json
from storybible.site.schemas import MODELS, schema_of


@click.command("schema", cls=Command)
@click.argument("file", type=click.Choice(list(MODELS), case_sensitive=False))
def command(file: str) -> None:
    """Print the JSON Schema of a file that you write, so that your editor can check it as you type."""
    print_json(schema_of(file))
