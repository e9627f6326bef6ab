from pathlib import Path

import click

from storybible.arcs.describer import EventDescriber
from storybible.cli.options import json_option
from storybible.cli.output import StoryBibleCommand, print_json, say, warn
from storybible.cli.targets import checked_target
from storybible.errors import shown_path
from storybible.settings import read_settings
from storybible.simulation.events.loader import read_event_export
from storybible.simulation.events.payload import PAYLOAD, as_payload, payload_text
from storybible.simulation.events.run import Run
from storybible.simulation.parser import read_data
from storybible.wording import counted, listed

PEAKS_SHOWN = 5


@click.command(cls=StoryBibleCommand)
@click.argument("export", type=click.Path(path_type=Path))
@click.option("--out", type=click.Path(path_type=Path, dir_okay=False), help="Save the result in this file.")
@json_option
def command(export: Path, out: Path | None, as_json: bool) -> None:
    """Work out the tension, irony, themes, significance and scenes that EXPORT leaves blank.

    The result is a viewer payload. A site does this by itself, so it needs only the raw log.
    """
    run = read_event_export(read_data(export))
    for note in run.notes:
        warn(note)
    if out:
        checked_target(out, PAYLOAD, read_settings(Path.cwd()), [export]).save(payload_text(as_payload(run)))
    if as_json:
        print_json(as_payload(run))
        return
    _summarise(run)
    say(
        f"\nSaved in {shown_path(out)}." if out else "\nAdd --json to print it all, or --out FILE to save it."
    )


def _summarise(run: Run) -> None:
    say(f"{run.title}: {counted(len(run.events), 'event')} in {counted(len(run.scenes), 'scene')}", bold=True)
    say(f"Worked out: {listed(run.computed)}." if run.computed else "The export already has its metrics.")
    if glances := len({event.id for event in run.export.events} - run.position.keys() - {""}):
        say(f"Folded into the events they saw: {counted(glances, 'passing glance')}.")
    say("\nThe tensest events:")
    describer = EventDescriber(run)
    tensions = [event.metrics.tension or 0 for event in run.events]
    for at in sorted(range(len(tensions)), key=lambda at: -tensions[at])[:PEAKS_SHOWN]:
        say(f"  {tensions[at]:.2f}  {run.events[at].id}  {describer.sentence(at)}")
