"""A minimal client for GitHub's REST API."""

from dataclasses import dataclass, field
from itertools import count
from typing import Any
from urllib.parse import quote

import requests

from storybible.errors import StoryBibleError

TIMEOUT_SECONDS = 30
PAGE_SIZE = 100
WORKFLOW_BOT = "github-actions[bot]"


class GitHubError(StoryBibleError):
    def __init__(self, problem: str, status: int | None = None) -> None:
        refused = status in (requests.codes.unauthorized, requests.codes.forbidden)
        remedy = "Check the workflow's `permissions`." if refused else "Run the workflow again."
        super().__init__(problem, remedy=remedy)
        self.status = status


@dataclass(frozen=True)
class GitHub:
    api_url: str
    repository: str
    token: str = field(repr=False)

    def pull_request(self, number: int) -> Any:
        return self._call("GET", f"pulls/{number}")

    def can_write(self, login: str) -> bool:
        try:
            reply = self._call("GET", f"collaborators/{quote(login, safe='')}/permission")
        except GitHubError as error:
            if error.status == requests.codes.not_found:
                return False
            raise
        return reply.get("permission") in ("admin", "write")

    def comment(self, number: int, body: str) -> int:
        return int(self._call("POST", f"issues/{number}/comments", json={"body": body})["id"])

    def edit(self, comment: int, body: str) -> None:
        self._call("PATCH", f"issues/comments/{comment}", json={"body": body})

    def own_comment(self, number: int, marker: str) -> int | None:
        """Find the comment that starts with a marker. Its author is checked too, as anyone can type that."""
        pages = count(1)
        while True:
            query = {"per_page": PAGE_SIZE, "page": next(pages)}
            comments = self._call("GET", f"issues/{number}/comments", params=query)
            for comment in comments:
                is_ours = (comment.get("user") or {}).get("login") == WORKFLOW_BOT
                if is_ours and comment.get("body", "").startswith(marker):
                    return int(comment["id"])
            if len(comments) < PAGE_SIZE:
                return None

    def _call(self, method: str, path: str, **arguments: Any) -> Any:
        headers = {"Authorization": f"Bearer {self.token}", "Accept": "application/vnd.github+json"}
        url = f"{self.api_url}/repos/{self.repository}/{path}"
        try:
            response = requests.request(method, url, headers=headers, timeout=TIMEOUT_SECONDS, **arguments)
            if response.ok:
                return response.json()
        except requests.RequestException as error:
            raise GitHubError(f"GitHub gave no usable answer to {method} {path}.") from error
        raise GitHubError(
            f"GitHub answered {method} {path} with error {response.status_code}.", response.status_code
        )
