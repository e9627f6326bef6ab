"""Posts the report on a pull request, as one comment that each push updates."""

from collections.abc import Iterator
from http import HTTPStatus

from storybible.errors import StoryBibleError
from storybible.files.git import GitError, git
from storybible.files.guard import save
from storybible.files.reports import REPORT
from storybible.github.api import GitHubError
from storybible.github.workflow import REMEDY, Workflow
from storybible.project import load_project
from storybible.review.annotations import annotations
from storybible.review.diff import ProjectDiff, changes_since
from storybible.review.findings import all_findings, faults
from storybible.review.report import markdown_report
from storybible.settings import Settings

MARKER = "<!-- story-bible-report -->"


def post_report(workflow: Workflow, settings: Settings) -> Iterator[str]:
    """Yields the lines for the workflow's log."""
    pull = workflow.event.pull_request
    if pull is None:
        raise StoryBibleError("No pull request started this workflow.", remedy=REMEDY)
    project = load_project(settings)
    findings = faults(all_findings(project))
    changes: ProjectDiff | str
    try:
        fork_point = git(settings.root, "merge-base", "--end-of-options", pull.base.sha, "HEAD")
        changes = changes_since(project, fork_point.decode().strip())
    except GitError as error:
        changes = f"{error.problem} The workflow's checkout needs fetch-depth: 0."
    report = markdown_report(project, findings, changes, files_url=workflow.files_url(pull.head.sha))
    yield from annotations(findings)
    if workflow.summary_file:
        save(workflow.summary_file, report, REPORT)
    github, body = workflow.github, f"{MARKER}\n{report}"
    try:
        if (comment := github.own_comment(pull.number, MARKER)) is None:
            github.comment(pull.number, body)
        else:
            github.edit(comment, body)
    except GitHubError as error:
        if error.status != HTTPStatus.FORBIDDEN or not pull.is_from_fork:
            raise
        yield "GitHub lets no workflow comment for a fork. The report is on this run's summary page."
    else:
        yield "The report is on the pull request."
