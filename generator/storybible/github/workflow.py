"""The context of a GitHub Actions run: its environment variables and its event payload."""

from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from pydantic import AliasPath, BaseModel, Field

from storybible.errors import StoryBibleError
from storybible.files.documents import parse_json
from storybible.files.text import read_text
from storybible.github.api import GitHub

REMEDY = "This command is for the workflows that `storybible init` writes. By hand, use `storybible check`."


class BranchRef(BaseModel):
    """The head or base of a pull request. `repo` is None if it was a fork that has been deleted."""

    ref: str
    sha: str
    repo: str | None = Field(None, validation_alias=AliasPath("repo", "full_name"))


class PullRequest(BaseModel):
    number: int
    state: str
    head: BranchRef
    base: BranchRef

    @property
    def is_from_fork(self) -> bool:
        return self.head.repo is None or self.head.repo != self.base.repo


class Comment(BaseModel):
    body: str
    login: str = Field(validation_alias=AliasPath("user", "login"))


class Issue(BaseModel):
    number: int
    pull_request: dict[str, Any] | None = None


class WebhookEvent(BaseModel):
    action: str | None = None
    pull_request: PullRequest | None = None
    issue: Issue | None = None
    comment: Comment | None = None


@dataclass(frozen=True)
class Workflow:
    event: WebhookEvent
    github: GitHub
    server_url: str
    summary_file: Path | None

    @classmethod
    def from_environment(cls, environment: Mapping[str, str]) -> "Workflow":
        def required(name: str) -> str:
            if not environment.get(name):
                raise StoryBibleError(f"{name} is not set.", remedy=REMEDY)
            return environment[name]

        file = Path(required("GITHUB_EVENT_PATH"))
        summary = environment.get("GITHUB_STEP_SUMMARY")
        return cls(
            parse_json(read_text(file), file, remedy=REMEDY).validate(WebhookEvent, remedy=REMEDY),
            GitHub(required("GITHUB_API_URL"), required("GITHUB_REPOSITORY"), required("GITHUB_TOKEN")),
            required("GITHUB_SERVER_URL"),
            Path(summary) if summary else None,
        )

    def files_url(self, commit: str) -> str:
        return f"{self.server_url}/{self.github.repository}/blob/{commit}"
