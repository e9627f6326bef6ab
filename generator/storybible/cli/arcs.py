import json
from dataclasses import replace
from pathlib import Path
from typing import Any, get_args

import click

from storybible.arcs.grammar import MAX_BEATS, MIN_BEATS, Violation
from storybible.arcs.library import pins
from storybible.arcs.library.loader import open_run
from storybible.arcs.search.arc import Arc, Rejection, find_character, find_events, validate_arc
from storybible.arcs.search.best_arcs import best_arcs
from storybible.arcs.search.query import MAX_RESULTS, USUAL_LENGTHS, Query, id_part
from storybible.arcs.sheets.from_run import sheet_of
from storybible.arcs.sheets.model import BeatSheet
from storybible.cli.options import json_option
from storybible.cli.output import EXIT_FINDINGS, StoryBibleCommand, print_json, say, warn
from storybible.errors import StoryBibleError
from storybible.settings import Genre, read_settings
from storybible.simulation.events.model import keyword
from storybible.simulation.events.run import Run
from storybible.wording import counted, did_you_mean, listed

_LENGTH = click.IntRange(MIN_BEATS, MAX_BEATS)


@click.command(cls=StoryBibleCommand)
@click.argument("export", type=click.Path(path_type=Path))
@click.option("--protagonist", metavar="ID", help="Whose story, by id or name. The default is everyone's.")
@click.option("--events", metavar="A,B", help="Make a beat sheet of these events instead of searching.")
@click.option("--min-beats", type=_LENGTH, help=f"The default is {USUAL_LENGTHS[0]}.")
@click.option("--max-beats", type=_LENGTH, help=f"The default is {USUAL_LENGTHS[1]}.")
@click.option("--top", type=click.IntRange(1, MAX_RESULTS), default=1, help="Arcs for each character.")
@click.option("--genre", type=click.Choice(get_args(Genre), case_sensitive=False), help="Reweight tension.")
@click.option("--theme", help="An axis, such as loyalty_betrayal; or one end of it, such as betrayal.")
@json_option
def command(
    export: Path,
    protagonist: str | None,
    events: str | None,
    min_beats: int | None,
    max_beats: int | None,
    top: int,
    genre: str | None,
    theme: str | None,
    as_json: bool,
) -> None:
    """Find the best stories in EXPORT, a run of a simulation, and print their beat sheets."""
    settings = read_settings(Path.cwd())
    run, _ = open_run(export, settings)
    usual = Query.usual(settings.options)
    query = replace(usual, lengths=_lengths(min_beats, max_beats), genre=genre or usual.genre)
    if theme:
        axis, direction = _parse_theme(run, theme)
        query = replace(query, theme=axis, direction=direction)
    lead = find_character(run, protagonist) if protagonist is not None else None
    outcomes: list[Arc | Rejection] = []
    if events is not None:
        outcomes.append(_arc_from_events(run, events, query, lead))
    else:
        for agent in [lead] if lead else run.agents:
            outcomes.extend(best_arcs(run, agent, query, usual, top) or [_no_arc_found(run, agent, query)])
    sheets = [sheet_of(run, arc, query.variance_divisor) for arc in outcomes if isinstance(arc, Arc)]
    rejections = [outcome for outcome in outcomes if isinstance(outcome, Rejection)]
    for note in run.notes:
        warn(note)
    if as_json:
        print_json(
            {"arcs": [sheet.as_json() for sheet in sheets], "rejected": list(map(_as_json, rejections))}
        )
    else:
        _print(run, sheets, rejections, is_chosen=events is not None)
    if not sheets:
        raise SystemExit(EXIT_FINDINGS)


def _lengths(low: int | None, high: int | None) -> tuple[int, int] | None:
    if low and high and low > high:
        raise click.UsageError("--min-beats cannot be more than --max-beats.")
    if not (low or high):
        return None
    return low or min(USUAL_LENGTHS[0], high or MAX_BEATS), high or max(USUAL_LENGTHS[1], low or MIN_BEATS)


def _parse_theme(run: Run, given: str) -> tuple[str, int]:
    axes = sorted({axis for event in run.events for axis in event.metrics.thematic_shift})
    choices = {keyword(axis): (axis, 0) for axis in axes}
    for axis in axes:
        if len(poles := keyword(axis).split("_")) == 2:
            choices = {poles[0]: (axis, 1), poles[1]: (axis, -1)} | choices
    if keyword(given) not in choices:
        raise StoryBibleError(
            f"No event of this run has the theme “{given}”.{did_you_mean(given, choices)}",
            remedy=f"Choose from {listed(sorted(choices), 'or')}."
            if axes
            else "Give its events a thematic_shift.",
        )
    return choices[keyword(given)]


def _arc_from_events(run: Run, events: str, query: Query, lead: str | None) -> Arc | Rejection:
    positions = find_events(run, [part.strip() for part in events.split(",") if part.strip()])
    outcome = validate_arc(run, positions, query.genre, lead)
    if isinstance(outcome, Rejection):
        return outcome
    return Arc(f"{id_part(run.name)}-selection", outcome, positions, query.genre, is_pinned=True)


def _no_arc_found(run: Run, agent: str, query: Query) -> Rejection:
    count = sum(agent in event.cast for event in run.events)
    problem = f"No valid arc was found for {run.name_of(agent)}, who is in {counted(count, 'event')}."
    advice = [
        *["Allow fewer beats, with --min-beats."] * bool(query.lengths and query.lengths[0] > MIN_BEATS),
        *["Leave out --theme."] * bool(query.theme),
        "Choose events with --events, to see which rules they break.",
    ]
    return Rejection(agent, (Violation("search", problem),), tuple(advice))


def _as_json(rejection: Rejection) -> dict[str, Any]:
    return {
        "protagonist": rejection.protagonist or None,
        "violations": [violation.message for violation in rejection.violations],
        "rules": [violation.rule for violation in rejection.violations],
        "suggestions": list(rejection.suggestions),
        "suggested_events": list(rejection.event_ids),
    }


def _print(run: Run, sheets: list[BeatSheet], rejections: list[Rejection], *, is_chosen: bool) -> None:
    for sheet in sheets:
        say(sheet.title, bold=True)
        score = f", score {sheet.score.composite:.2f}" if sheet.score else ""
        say(f"{sheet.name_of(sheet.protagonist)}{score}, arc {sheet.id}", dim=True)
        width = max(len(beat.id) for beat in sheet.beats)
        for number, beat in enumerate(sheet.beats, 1):
            say(
                f"{number:>3}. {beat.type.label:<13}  {beat.tension:.2f}  {beat.id:<{width}}  {beat.description}"
            )
        say()
        if is_chosen:
            say(f"To show it on the site, save this beside the export as {run.name}{pins.SUFFIX}:\n")
            say(f"arcs:\n  - protagonist: {json.dumps(sheet.protagonist)}")
            say(f"    events: {json.dumps([beat.id for beat in sheet.beats])}")
    for rejection in rejections:
        if is_chosen:
            say("These events do not make an arc.", bold=True)
        for violation in rejection.violations:
            say(violation.message, fg="yellow")
        for suggestion in rejection.suggestions:
            say(f"  {suggestion}")
