import sys
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from itertools import islice
from pathlib import Path
from typing import Any

import click
from rich.console import Console
from rich.progress import BarColumn, Progress, TextColumn

from storybible.cli.ollama import ollama_options
from storybible.cli.options import json_option, require_story, settings_options
from storybible.cli.output import EXIT_FINDINGS, StoryBibleCommand, print_json, say, warn
from storybible.errors import shown_path
from storybible.llm.extract.outcome import Outcome
from storybible.llm.extract.report import notes, results
from storybible.llm.extract.run import DEFAULT_WORKERS, extract, preview
from storybible.llm.extract.scope import story_and_part
from storybible.llm.ollama.client import Ollama
from storybible.project import read_optional_canon
from storybible.settings import Settings, read_settings
from storybible.terminal import printable
from storybible.wording import counted

MAX_WORKERS = 32
SECONDS_BETWEEN_LINES = 30


@click.command("extract", cls=StoryBibleCommand)
@click.option("--full", is_flag=True, help="Read every passage again, changed or not.")
@click.option("--dry-run", is_flag=True, help="Say what would be done, and do nothing.")
@click.option(
    "--workers",
    type=click.IntRange(1, MAX_WORKERS),
    default=DEFAULT_WORKERS,
    show_default=True,
    metavar="N",
    help="How many questions to put at once.",
)
@json_option
@settings_options
@ollama_options
def command(
    settings: Settings, ollama: Ollama, full: bool, dry_run: bool, workers: int, as_json: bool
) -> None:
    """Read new and changed passages with Ollama, and save their facts and tension in the cache.

    Each of the model's answers is saved as it comes, so you can stop with Ctrl-C and carry on later.
    """
    require_story(settings)
    story, only = story_and_part(settings, read_settings(Path.cwd()).story)
    canon = read_optional_canon(settings.canon)
    if dry_run:
        outcome = preview(settings.cache, story, canon, ollama, full=full, only=only)
    else:
        with _progress(ollama) as show:
            outcome = extract(
                settings.cache, story, canon, ollama, full=full, only=only, workers=workers, on_progress=show
            )
    remarks = list(notes(outcome, ollama.model, is_dry_run=dry_run))
    if as_json:
        print_json(_as_json(outcome) | {"notes": remarks})
    else:
        for line in (*remarks, *(_dry_run_lines(outcome) if dry_run else _result_lines(outcome, settings))):
            say(line)
    if outcome.failed or outcome.interrupted or outcome.not_compared:
        raise click.exceptions.Exit(EXIT_FINDINGS)


def _dry_run_lines(outcome: Outcome) -> Iterator[str]:
    plan = outcome.plan
    yield from (f"{why:>9}  {passage.name}" for passage, why in plan.to_read)
    words = counted(outcome.progress.total, "word")
    yield f"Would read {counted(len(plan.to_read), 'passage')} ({words}), and leave {len(plan.unchanged):,}."
    if outcome.progress.total:
        basis = (
            "at the last long run's pace"
            if outcome.progress.last_pace
            else "on two cores with no graphics card"
        )
        yield f"That would take {outcome.progress.time_left}, {basis}."


def _result_lines(outcome: Outcome, settings: Settings) -> Iterator[str]:
    yield from results(outcome)
    if outcome.interrupted:
        yield "Stopped. Every answer so far is saved, and `storybible extract` will carry on from there."
    elif outcome.extracted:
        aside = ", and what was set aside," if outcome.set_aside else ""
        yield f"See the facts{aside} with `mkdocs serve`. Then commit {shown_path(settings.cache)}."
    unchanged = len(outcome.plan.unchanged)
    yield outcome.summary + (f" {unchanged:,} unchanged." if unchanged else "")


def _as_json(outcome: Outcome) -> dict[str, Any]:
    return {
        "extracted": len(outcome.extracted),
        "unchanged": len(outcome.plan.unchanged),
        "failed": len(outcome.failed),
        "removed": len(outcome.plan.removed),
        "interrupted": outcome.interrupted,
        "facts": outcome.facts,
        "words": outcome.progress.total,
        "set_aside": dict(outcome.set_aside),
        "to_read": [passage.name for passage, _ in outcome.plan.to_read],
        "failures": outcome.failed,
    }


@contextmanager
def _progress(ollama: Ollama) -> Iterator[Callable[[Outcome], None]]:
    """Show a bar in a terminal, and a line now and then anywhere else."""
    has_bar = sys.stderr.isatty()
    bar = Progress(
        BarColumn(), TextColumn("{task.description}"), console=Console(stderr=True), transient=True
    )
    task = bar.add_task("")
    next_line: float | None = None
    shown_failures = 0

    def show(outcome: Outcome) -> None:
        nonlocal next_line, shown_failures
        progress = outcome.progress
        if next_line is None:
            warn(f"Reading {counted(len(outcome.plan.to_read), 'passage')} with {ollama.model}.")
            warn(
                "You can stop with Ctrl-C and carry on later. `mkdocs serve` shows the facts as they arrive."
            )
            next_line = 0
            if has_bar:
                bar.start()
        for name, reason in islice(outcome.failed.items(), shown_failures, None):
            bar.console.out(printable(f"{name}: {reason}"), highlight=False)
        shown_failures = len(outcome.failed)
        bar.update(task, completed=progress.done, total=progress.total, description=str(progress))
        if not has_bar and time.monotonic() >= next_line:
            warn(f"{progress}.")
            next_line = time.monotonic() + SECONDS_BETWEEN_LINES

    try:
        yield show
    finally:
        if has_bar:
            bar.stop()
