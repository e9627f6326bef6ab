from pathlib import Path

import click

from storybible.cli.ollama import ollama_options
from storybible.cli.options import json_option, require_story, settings_options
from storybible.cli.output import EXIT_FINDINGS, StoryBibleCommand, print_json, say, warn
from storybible.cli.targets import checked_target
from storybible.files.git import GitError
from storybible.files.reports import REPORT, with_checksum
from storybible.findings.model import Finding, Severity
from storybible.llm.judge.run import judge_project
from storybible.llm.ollama.client import Ollama
from storybible.project import Project, load_sound_project
from storybible.review.annotations import annotations
from storybible.review.diff import ProjectDiff, changes_since
from storybible.review.findings import all_findings, faults
from storybible.review.formatting import by_kind, place, quoted, tally, way_lines
from storybible.review.report import markdown_report
from storybible.settings import Settings
from storybible.wording import counted

PROGRESS_EVERY = 25
RETIRED = "The judge needs only Ollama now. You can leave out --entailment-model and --embedding-model."
COLOURS = {Severity.CRITICAL: "red", Severity.MAJOR: "yellow", Severity.MINOR: None}


@click.command("check", cls=StoryBibleCommand)
@click.option("--judge", is_flag=True, help="Also ask Ollama about statements that may disagree.")
@click.option("--entailment-model", "--embedding-model", "retired", multiple=True, hidden=True)
@click.option(
    "--fail-on",
    type=click.Choice([severity.value for severity in Severity], case_sensitive=False),
    help="Exit with 1 if there is a finding this bad, or worse.",
)
@click.option(
    "--report", type=click.Path(dir_okay=False, path_type=Path), help="Also write a Markdown report."
)
@click.option(
    "--since", metavar="REV", help="The git revision that the report compares with. [default: HEAD]"
)
@click.option("--annotations", "annotate", is_flag=True, help="Also print GitHub Actions annotations.")
@json_option
@settings_options
@ollama_options
def command(
    settings: Settings,
    ollama: Ollama,
    judge: bool,
    retired: tuple[str, ...],
    fail_on: str | None,
    report: Path | None,
    since: str | None,
    annotate: bool,
    as_json: bool,
) -> None:
    """Look for broken links, misspelt names and continuity errors.

    No model is needed unless you add --judge. Findings make it fail only with --fail-on.
    """
    if since and not report:
        raise click.UsageError("--since is for --report. To see the changes here, run `storybible diff`.")
    if not settings.cache.exists():
        require_story(settings)
    project = load_sound_project(settings)
    target = report and checked_target(report, REPORT, settings, _inputs(project))
    if retired:
        warn(RETIRED)
    judging = judge_project(project, ollama, _show_progress) if judge else None
    if judging:
        project = load_sound_project(settings)
    findings = faults(all_findings(project)) + (judging.findings if judging else [])
    if target:
        target.save(with_checksum(markdown_report(project, findings, _changes(project, since))))

    if as_json:
        counts = {key: getattr(judging, key) for key in ("judged", "cached", "failed")} if judging else None
        print_json({"findings": [f.as_json() for f in findings]} | ({"judge": counts} if counts else {}))
    else:
        _show(findings)
        if project.story is None:
            say("There is no story here, so only the cache was checked. Name the story with --story.")
        if judging:
            say(judging.summary)
    for line in annotations(findings) if annotate else ():
        # GitHub reads both streams, and JSON must have stdout to itself.
        click.echo(line.encode(errors="replace"), err=as_json)

    fails_threshold = fail_on and any(finding.severity.rank >= Severity(fail_on).rank for finding in findings)
    if fails_threshold or (judging and judging.failed):
        raise click.exceptions.Exit(EXIT_FINDINGS)


def _inputs(project: Project) -> frozenset[Path]:
    """The files that a report must not overwrite. One opened only to rule it out as a chapter is not one."""
    return project.files_read.difference(project.story.left_out if project.story else ())


def _show_progress(noun: str, done: int, total: int) -> None:
    if done == 0:
        warn(f"Asking about {counted(total, noun)}. Answers are saved, so you can stop at any time.")
    elif done % PROGRESS_EVERY == 0:
        warn(f"{done:,} of {total:,}")


def _show(findings: list[Finding]) -> None:
    for kind, group in by_kind(findings).items():
        say(f"{kind.heading} ({len(group):,})", bold=True)
        for finding in group:
            rating = f"{finding.severity}, less sure" if finding.is_doubtful else finding.severity
            parts = filter(None, (place(finding), rating, finding.message))
            say(f"  {': '.join(parts)}", fg=COLOURS[finding.severity])
            for quote in finding.quotes:
                say(f"      {quoted(quote)}")
            for line in way_lines(finding):
                say(f"      {line}")
        say()
    say(f"{tally(findings)}.")


def _changes(project: Project, since: str | None) -> ProjectDiff | str:
    """Return the diff, or why there is none. A missing revision is an error only if --since named it."""
    try:
        return changes_since(project, since or "HEAD")
    except GitError as error:
        if since:
            raise
        return str(error)
