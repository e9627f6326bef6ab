import math
import shlex
from pathlib import Path

import click

from storybible.cli.options import json_option
from storybible.cli.output import StoryBibleCommand, print_json, say, warn
from storybible.cli.targets import checked_target
from storybible.errors import shown_path
from storybible.files.guard import json_kind
from storybible.settings import Settings, read_settings
from storybible.simulation.world.clock import DAY_TICKS, MAX_DAYS, spell_tick
from storybible.simulation.world.export import WorldRun, export_text, is_world_export
from storybible.simulation.world.loader import read_world
from storybible.simulation.world.runner import simulate
from storybible.wording import counted, listed

MAX_NAMED_BELIEVERS = 3


@click.command("simulate", cls=StoryBibleCommand)
@click.argument("files", metavar="WORLD...", nargs=-1, required=True, type=click.Path(path_type=Path))
@click.option(
    "--ticks", type=click.IntRange(1, MAX_DAYS * DAY_TICKS), help="Run this many five-minute ticks."
)
@click.option("--days", type=click.FloatRange(0, MAX_DAYS, min_open=True), help="Run this many game days.")
@click.option(
    "--out", type=click.Path(path_type=Path, dir_okay=False), help="Save the run here, for the site."
)
@json_option
def command(
    files: tuple[Path, ...], ticks: int | None, days: float | None, out: Path | None, as_json: bool
) -> None:
    """Run a world's narrative energy, and find where it breaks.

    Name several files to layer them: a later one adds to those before it, and wins where they differ.
    The run lasts a week, or to a day past the last thing in the timeline, unless you give a length.
    """
    if days is not None:
        if ticks is not None or math.isnan(days):
            raise click.UsageError("Give one length: a number of --ticks, or a number of --days.")
        ticks = max(1, round(days * DAY_TICKS))
    world = read_world(files)
    kind = json_kind("an earlier run", is_world_export)
    target = out and checked_target(out, kind, read_settings(Path.cwd()), files)
    for note in (*world.notes, *world.unused_keys):
        warn(note)
    outcome = simulate(world, ticks or world.default_ticks)
    run = outcome.run
    if unreached := len(world.timeline) - len(run.events):
        warn(
            f"The run ends before {counted(unreached, 'entry', 'entries')} of the timeline. Try more --days."
        )
    if target:
        target.save(export_text(run))
    if as_json:
        flips = [{"id": f.id, "tick": f.tick, "at": spell_tick(f.tick, run.start_minute)} for f in run.flips]
        print_json({"name": run.name, "ticks": run.ticks, "flips": flips, "final": outcome.final})
        return
    _print_summary(run)
    say()
    settings = read_settings(Path.cwd())  # Read again, as a glob in them may match the file just saved.
    if out:
        say(f"Saved {shown_path(out)}.")
    if not (out and _is_on_site(out, settings)):
        say(_advice(settings, is_saved=out is not None))


def _is_on_site(file: Path, settings: Settings) -> bool:
    return any(file.resolve().is_relative_to(given.resolve()) for given in settings.simulations)


def _suggested_path(settings: Settings) -> Path | None:
    """Return an output path that the site would read, or None if `simulations` names only single files."""
    for given in settings.simulation_places:
        if given.name.count("*") == 1 and given.suffix.lower() in (".json", ""):
            return given.with_name(given.name.replace("*", "world")).with_suffix(".json")
        if given.is_dir() or not given.suffix:
            return given / "world.json"
    return None


def _advice(settings: Settings, *, is_saved: bool) -> str:
    place = _suggested_path(settings)
    if is_saved:
        other_way = f", or save it as {shown_path(place)}" if place else ""
        return f"To chart it on your site, list it under `simulations:` in mkdocs.yml{other_way}."
    if place:
        return f"To chart this on your site, add --out {shlex.quote(shown_path(place))}."
    return "To chart this on your site, add --out world.json, and list that file under `simulations:` in mkdocs.yml."


def _print_summary(run: WorldRun) -> None:
    until = spell_tick(run.ticks, run.start_minute)
    say(
        f"{run.name}: {counted(len(run.flips), 'flip')} by {until} ({counted(run.ticks, 'tick')}).", bold=True
    )
    for flip in run.flips:
        say(f"  {spell_tick(flip.tick, run.start_minute)}  {run.pressure[flip.id].name}")
        if flip.cause != "growth":
            say("      Set by its schedule." if flip.cause == "schedule" else "      It began over the line.")
        elif flip.narratives:
            say(f"      Hottest narrative: {run.narrative[flip.narratives[0].id].name}.")
            if names := [run.character[b.id].name for b in flip.believers[:MAX_NAMED_BELIEVERS] if b.share]:
                say(f"      Fed by {listed(names)}.")
    flipped = {flip.id for flip in run.flips}
    for pressure in run.pressures:
        if pressure.id not in flipped:
            say(f"  Holds: {pressure.name}, at {pressure.level.last:.2f} of {pressure.breaking_point:g}.")
