"""Handles a `/extract-story-bible` comment: extracts from the pull request's branch, and pushes the cache."""

import re
from dataclasses import dataclass, replace
from pathlib import Path

from storybible.cache.merging import merge_caches
from storybible.cache.model import Cache
from storybible.cache.store import cache_text
from storybible.errors import StoryBibleError
from storybible.files.git import GitError, repository_root
from storybible.github.branch import RemoteBranch
from storybible.github.progress import ProgressComment
from storybible.github.workflow import REMEDY, PullRequest, Workflow
from storybible.llm.extract.outcome import Outcome
from storybible.llm.extract.report import notes, results
from storybible.llm.extract.run import extract
from storybible.llm.judge.run import Judging, judge_project
from storybible.llm.ollama.client import Ollama
from storybible.project import Project, load_sound_project
from storybible.review.diff import changes_between
from storybible.review.findings import all_findings, faults
from storybible.review.report import MOST_BYTES, inert, markdown_report
from storybible.review.snapshot import ProjectSnapshot

COMMAND = "/extract-story-bible"
HEADING = "## Story bible extraction"
PUSH_ATTEMPTS = 3
MAX_REMARKS = 20
_REQUEST = re.compile(rf"{COMMAND}(?:[ \t]+(.*))?", re.IGNORECASE)


@dataclass(frozen=True)
class CommandResult:
    """`log` is for the workflow's log, and `comment` is Markdown for the pull request."""

    log: str
    comment: str | None = None
    is_failure: bool = False


def handle_comment(workflow: Workflow, ollama: Ollama, site: Path) -> CommandResult:
    """Run the command if the comment is one, and report in a single comment that is edited as it goes."""
    event, github = workflow.event, workflow.github
    if not (event.comment and event.issue):
        raise StoryBibleError("No comment started this workflow.", remedy=REMEDY)
    request = _REQUEST.fullmatch(event.comment.body.strip().partition("\n")[0].strip())
    if not request or event.action != "created" or event.issue.pull_request is None:
        return CommandResult("That comment asks for nothing.")
    mode = (request[1] or "incremental").lower()
    pull = PullRequest.model_validate(github.pull_request(event.issue.number))
    if refusal := _refusal(github.can_write(event.comment.login), pull, mode):
        github.comment(pull.number, f"{HEADING}\n\n{refusal}")
        return CommandResult(refusal)
    comment = github.comment(pull.number, f"{HEADING}\n\nReading the story. The result will appear here.")
    result = CommandResult("", "The run stopped before it had finished. Nothing was committed.")
    try:
        progress = ProgressComment(github, comment, HEADING)
        result = _extract(workflow, pull, ollama, site, progress, full=mode == "full")
    except StoryBibleError as error:
        result = CommandResult(str(error), f"**Nothing was committed.** {inert(error)}", is_failure=True)
    finally:
        github.edit(comment, f"{HEADING}\n\n{result.comment}")
    return result


def _refusal(can_write: bool, pull: PullRequest, mode: str) -> str | None:
    if not can_write:
        return "Only someone who can write to this repository can start an extraction."
    if pull.is_from_fork:
        return "This pull request is from a fork. Run `storybible extract` on your own computer instead."
    if pull.state != "open":
        return "This pull request is closed, so its branch is left alone."
    if mode not in ("full", "incremental"):
        return f"Write `{COMMAND}` for new and changed passages, or `{COMMAND} full` for them all."
    return None


def _extract(
    workflow: Workflow,
    pull: PullRequest,
    ollama: Ollama,
    site: Path,
    progress: ProgressComment,
    *,
    full: bool,
) -> CommandResult:
    top = repository_root(site)
    if top is None:
        raise StoryBibleError("The workflow has not checked the repository out.", remedy=REMEDY)
    branch = RemoteBranch(top, pull.head.ref, workflow)
    tip = branch.tip()
    with branch.unpacked(tip, site.relative_to(top)) as (folder, before):
        settings = before.settings
        if before.story is None:
            raise StoryBibleError("The branch has no story.", remedy="Name it under `story` in mkdocs.yml.")
        outcome = extract(
            settings.cache, before.story, before.canon, ollama, full=full, on_progress=progress.extracting
        )
        judging = Judging()
        if not outcome.interrupted:
            judging = judge_project(load_sound_project(settings), ollama, progress.judging)
        after = load_sound_project(settings)
        commit = _push(branch, tip, folder, before, after, f"Update the story bible\n\n{outcome.summary}")
        preface = _preface(outcome, judging, ollama.model, commit)
        report = markdown_report(
            after,
            faults(all_findings(after)) + judging.findings,
            changes_between(ProjectSnapshot(before, tip), after, tip),
            files_url=workflow.files_url(tip),
            most_bytes=MOST_BYTES - len(preface.encode()),
        )
    has_failed = bool(outcome.failed or judging.failed or outcome.interrupted)
    return CommandResult(f"{outcome.summary} {judging.summary}", f"{preface}\n\n{report}", has_failed)


def _preface(outcome: Outcome, judging: Judging, model: str, commit: str | None) -> str:
    # Do not mention the cache's backup: it is in the temporary folder, and git has the old version.
    remarks = [*notes(replace(outcome, copy=None), model), *results(outcome), judging.summary]
    paragraphs = [
        f"**{outcome.summary}** {len(outcome.plan.unchanged):,} unchanged. Model: {inert(model)}.",
        *(["The run was stopped early. Ask again to carry on."] if outcome.interrupted else []),
        "\n".join(f"- {inert(remark)}" for remark in remarks[:MAX_REMARKS]),
        f"Committed as {commit}. Pull before you push again." if commit else "There was nothing to commit.",
    ]
    return "\n\n".join(paragraphs)


def _push(
    branch: RemoteBranch, tip: str, folder: Path, before: Project, after: Project, message: str
) -> str | None:
    """Push a commit of just the cache, if it changed. If the branch has moved, merge the caches and retry."""
    cache, known = after.cache, before.cache
    path, site = (path.relative_to(folder) for path in (after.settings.cache, after.settings.root))
    attempt = 1
    while cache is not None and (known is None or cache_text(cache) != cache_text(known)):
        try:
            return branch.commit(tip, path, cache_text(cache).encode(), message)
        except GitError:
            earlier, tip = tip, branch.tip()
            if tip == earlier or attempt == PUSH_ATTEMPTS:
                raise
        attempt += 1
        with branch.unpacked(tip, site) as (newer, now):
            path, known = now.settings.cache.relative_to(newer), now.cache
            if known != before.cache:
                cache = merge_caches(cache.model_copy(deep=True), known or Cache(), now.story)
    return None
