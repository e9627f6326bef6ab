import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

import click
from rich.console import Console
from rich.progress import BarColumn, MofNCompleteColumn, Progress, TextColumn, TimeRemainingColumn

from storybible.cli.ollama import ollama_options
from storybible.cli.options import json_option, require_story, settings_options
from storybible.cli.output import EXIT_FINDINGS, StoryBibleCommand, print_json, say, warn
from storybible.errors import shown_path
from storybible.llm.extract.notes import notes, results
from storybible.llm.extract.run import DEFAULT_WORKERS, Outcome, extract, preview
from storybible.llm.extract.scope import story_and_part
from storybible.llm.ollama.client import Ollama
from storybible.project import read_optional_canon
from storybible.settings import Settings, read_settings
from storybible.story.model import Passage
from storybible.terminal import printable
from storybible.wording import counted

MAX_WORKERS = 32
# Rich estimates speed over 30 seconds by default, in which a laptop may not finish one passage.
SPEED_WINDOW_SECONDS = 3600


@click.command("extract", cls=StoryBibleCommand)
@click.option("--full", is_flag=True, help="Read every passage again, changed or not.")
@click.option("--dry-run", is_flag=True, help="Say what would be done, and do nothing.")
@click.option(
    "--workers",
    type=click.IntRange(1, MAX_WORKERS),
    default=DEFAULT_WORKERS,
    show_default=True,
    metavar="N",
    help="How many passages to read at once.",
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
        outcome = preview(settings.cache, story, full=full, only=only)
    else:
        with _progress(ollama.model) as show:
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
    words = counted(sum(passage.words for passage, _ in plan.to_read), "word")
    yield f"Would read {counted(len(plan.to_read), 'passage')} ({words}), and leave {len(plan.unchanged):,}."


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
        "set_aside": dict(outcome.set_aside),
        "to_read": [passage.name for passage, _ in outcome.plan.to_read],
        "failures": outcome.failed,
    }


@contextmanager
def _progress(model: str) -> Iterator[Callable[[Outcome, Passage | None], None]]:
    """Show a bar in a terminal, and a line for each passage anywhere else."""
    has_bar = sys.stderr.isatty()
    bar = Progress(
        BarColumn(),
        MofNCompleteColumn(),
        TextColumn("time left:"),
        TimeRemainingColumn(),
        console=Console(stderr=True),
        speed_estimate_period=SPEED_WINDOW_SECONDS,
        transient=True,
    )
    task = bar.add_task("", start=False)

    def show(outcome: Outcome, passage: Passage | None) -> None:
        done, total = len(outcome.extracted) + len(outcome.failed), len(outcome.plan.to_read)
        if passage is None:
            warn(
                f"Reading {counted(total, 'passage')} with {model}. You can stop with Ctrl-C and carry on later."
            )
            if has_bar:
                bar.start_task(task)
                bar.start()
        elif not has_bar:
            warn(f"[{done}/{total}] {passage.name}{': failed' if passage.name in outcome.failed else ''}")
        elif passage.name in outcome.failed:
            bar.console.out(printable(f"{passage.name}: {outcome.failed[passage.name]}"), highlight=False)
        bar.update(task, completed=done, total=total)

    try:
        yield show
    finally:
        if has_bar:
            bar.stop()
