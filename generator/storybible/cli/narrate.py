import os
from collections.abc import Sequence
from pathlib import Path

import click

from storybible.arcs.library.loader import open_run
from storybible.arcs.library.saved_prose import BeatProse, SavedProse, fingerprint, is_prose_file, prose_path
from storybible.arcs.search.arc import Arc
from storybible.arcs.search.best_arcs import arc_by_id
from storybible.arcs.search.query import Query, arc_id
from storybible.arcs.sheets.from_run import sheet_of
from storybible.arcs.sheets.model import BeatSheet
from storybible.arcs.sheets.prompt import WORDS_PER_BEAT
from storybible.cli.ollama import ollama_options
from storybible.cli.options import json_option
from storybible.cli.output import EXIT_FINDINGS, StoryBibleCommand, print_json, say, warn
from storybible.cli.targets import checked_target
from storybible.errors import StoryBibleError, shown_path
from storybible.files.guard import json_kind
from storybible.llm.narrate.narrator import Narration, narrate
from storybible.llm.ollama.client import Ollama
from storybible.settings import read_settings
from storybible.simulation.events.run import Run
from storybible.wording import counted, did_you_mean


@click.command(cls=StoryBibleCommand)
@click.argument("export", type=click.Path(path_type=Path))
@click.option(
    "--arc", required=True, metavar="ID", help="An id from `storybible arcs`, or from a sheet's page."
)
@click.option(
    "--words", type=click.IntRange(20, 1000), default=WORDS_PER_BEAT, show_default=True, help="For each beat."
)
@ollama_options
@json_option
def command(export: Path, arc: str, words: int, ollama: Ollama, as_json: bool) -> None:
    """Have Ollama write an arc of EXPORT as prose, and save it beside the export for the site to show."""
    settings = read_settings(Path.cwd())
    run, pinned = open_run(export, settings)
    usual = Query.usual(settings.options)
    sheet = sheet_of(run, _find_arc(run, pinned, arc, usual), usual.variance_divisor)
    path = prose_path(run.files[0], sheet.id)
    if not os.access(path.parent, os.W_OK):
        problem = "The prose is saved beside its export, and you may not write in that folder."
        raise StoryBibleError(problem, remedy="Copy the export into your own simulations folder.", file=path)
    target = checked_target(path, json_kind("saved prose", is_prose_file), settings, run.files)

    def announce(numbers: Sequence[int], again: bool) -> None:
        which = f"beats {numbers[0]} to {numbers[-1]}" if numbers[1:] else f"beat {numbers[0]}"
        warn(f"{'Asking again for' if again else 'Writing'} {which} of {len(sheet.beats)}...")

    narration = narrate(sheet, ollama, words, announce)
    beats = [
        BeatProse(event_id=beat.id, paragraphs=narration.told.get(number, []))
        for number, beat in enumerate(sheet.beats, 1)
    ]
    if not as_json:
        _print(sheet, narration)
    if narration.failures:
        for number, reason in sorted(narration.failures.items()):
            warn(f"Beat {number}: {reason}")
        warn(
            f"{counted(len(narration.failures), 'beat')} of {len(beats)} could not be told, so nothing was saved "
            "and the beat sheet stands as it was. A larger model, with --model, keeps to an outline better."
        )
    else:
        prose = SavedProse(
            run=run.name, arc=sheet.id, model=ollama.model, sheet=fingerprint(sheet), beats=beats
        )
        target.save(prose.as_text())
        warn(
            f"Saved in {shown_path(path)}. Read it through, then commit it to show it beside the beat sheet."
        )
    if as_json:
        file = None if narration.failures else shown_path(path)
        dumped = [beat.model_dump() for beat in beats]
        print_json({"arc": sheet.id, "file": file, "beats": dumped, "missing": sorted(narration.failures)})
    if narration.failures:
        raise SystemExit(EXIT_FINDINGS)


def _find_arc(run: Run, pinned: Sequence[Arc], given: str, usual: Query) -> Arc:
    if found := next((arc for arc in pinned if arc.id == given), None) or arc_by_id(run, given, usual):
        return found
    known = [*(arc.id for arc in pinned), *(arc_id(run, agent, 1, usual, usual) for agent in run.agents)]
    hint, remedy = did_you_mean(given, {*known} - {given}), "`storybible arcs` gives each arc's id."
    if given.endswith("-selection"):
        hint = ""
        remedy = (
            "Pin those events first, as `storybible arcs --events` explains, and use the pinned arc's id."
        )
    raise StoryBibleError(f"The run “{run.name}” has no arc “{given}”.{hint}", remedy=remedy)


def _print(sheet: BeatSheet, narration: Narration) -> None:
    """Print each beat's description, dimmed if its prose follows."""
    say(sheet.title, bold=True)
    for number, beat in enumerate(sheet.beats, 1):
        say(f"\n{number}. {beat.type.label}: {beat.description}", dim=number in narration.told)
        for paragraph in narration.told.get(number, ()):
            say(f"\n{paragraph}")
    say()
