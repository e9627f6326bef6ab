"""`storybible check`."""

from pathlib import Path

import click

from storybible.cli.common import (
    EXIT_FINDINGS,
    Command,
    json_option,
    print_json,
    require_story,
    say,
    settings_options,
    warn,
)
from storybible.cli.ollama import ollama_options
from storybible.errors import shown_path
from storybible.files.text import write_text
from storybible.findings import Finding, Quote, Severity
from storybible.llm.client import Ollama
from storybible.llm.judge import judge_project
from storybible.project import load_sound_project
from storybible.review.findings import all_findings
from storybible.review.headings import by_code, heading, shortened, tally
from storybible.settings import Settings
from storybible.wording import counted

PROGRESS_EVERY = 10
COLOURS = {Severity.CRITICAL: "red", Severity.MAJOR: "yellow", Severity.MINOR: None}


@click.command("check", cls=Command)
@click.option("--judge", is_flag=True, help="Also ask Ollama about statements that may disagree.")
@click.option(
    "--fail-on",
    type=click.Choice([severity.value for severity in Severity], case_sensitive=False),
    help="Exit with 1 if there is a finding this bad, or worse.",
)
@click.option(
    "--report", type=click.Path(dir_okay=False, path_type=Path), help="Also write a Markdown report."
)
@click.option("--annotations", "annotate", is_flag=True, help="Also print GitHub Actions annotations.")
@json_option
@settings_options
@ollama_options
def command(
    settings: Settings,
    ollama: Ollama,
    judge: bool,
    fail_on: str | None,
    report: Path | None,
    annotate: bool,
    as_json: bool,
) -> None:
    """Look for broken links, misspelt names and continuity errors.

    No model is needed unless you add --judge. Findings make it fail only with --fail-on.
    """
    if not settings.cache.exists():
        require_story(settings)
    project = load_sound_project(settings)
    judging = judge_project(project, ollama, _show_progress) if judge else None
    if judging and judging.judged:
        project = load_sound_project(settings)
    findings = all_findings(project) + (judging.findings if judging else [])

    if as_json:
        counts = {key: getattr(judging, key) for key in ("judged", "cached", "failed")} if judging else None
        print_json({"findings": [f.as_json() for f in findings]} | ({"judge": counts} if counts else {}))
    else:
        _show(findings)
        if project.story is None:
            say("There is no story here, so only the cache was checked. Name the story with --story.")
        if judging:
            say(judging.summary)
    if annotate:
        from storybible.review.annotations import annotations

        # GitHub reads both streams, and JSON must have stdout to itself.
        for line in annotations(findings):
            click.echo(line, err=as_json)
    if report:
        from storybible.review.diff import changes_since_head
        from storybible.review.report import markdown_report

        write_text(report, markdown_report(project, findings, changes_since_head(project)))

    is_gated = fail_on and any(finding.severity.rank >= Severity(fail_on).rank for finding in findings)
    if is_gated or (judging and judging.failed):
        raise click.exceptions.Exit(EXIT_FINDINGS)


def _show_progress(done: int, total: int) -> None:
    if done == 0:
        warn(
            f"Asking about {counted(total, 'pair')} of statements. Answers are saved, so you can stop at any time."
        )
    elif done % PROGRESS_EVERY == 0:
        warn(f"{done:,} of {total:,}")


def _show(findings: list[Finding]) -> None:
    for code, group in by_code(findings).items():
        say(f"{heading(code)} ({len(group):,})", bold=True)
        for finding in group:
            place = _place(finding)
            say(
                f"  {place}{': ' if place else ''}{finding.severity}: {finding.message}",
                fg=COLOURS[finding.severity],
            )
            for quote in finding.quotes:
                source = ", ".join(filter(None, (quote.passage, _place(quote))))
                say(f"      “{' '.join(quote.text.split())}”" + (f" ({source})" if source else ""))
            if finding.route:
                steps = shortened(finding.route, (quote.passage for quote in finding.quotes))
                say(f"      Route: {' → '.join(step or '…' for step in steps)}")
        say()
    say(f"{tally(findings)}.")


def _place(where: Finding | Quote) -> str:
    """Write file and line in the form that editors and terminals make into a link."""
    if where.file is None:
        return ""
    return shown_path(where.file) + (f":{where.line}" if where.line else "")
