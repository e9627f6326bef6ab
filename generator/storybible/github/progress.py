"""Edits a pull-request comment to show an extraction's progress."""

import time
from contextlib import suppress

from storybible.github.api import GitHub, GitHubError
from storybible.llm.extract.outcome import Outcome
from storybible.wording import counted

# GitHub's rate limit for a repository's workflows is 1,000 requests an hour, of which 500 may write.
SECONDS_BETWEEN_EDITS = 60


class ProgressComment:
    def __init__(self, github: GitHub, comment: int, heading: str) -> None:
        self._github, self._comment, self._heading = github, comment, heading
        self._next_edit = time.monotonic()

    def extracting(self, outcome: Outcome) -> None:
        failures = f" {counted(len(outcome.failed), 'passage')} failed." if outcome.failed else ""
        self._update(f"Reading the story: {outcome.progress}.{failures}")

    def judging(self, noun: str, done: int, total: int) -> None:
        self._update(
            f"The story has been read. Looking for contradictions: {done:,} of {counted(total, noun)} so far."
        )

    def _update(self, words: str) -> None:
        if time.monotonic() < self._next_edit:
            return
        # A failed edit must not abort hours of extraction.
        with suppress(GitHubError):
            self._github.edit(self._comment, f"{self._heading}\n\n{words} The result will appear here.")
        self._next_edit = time.monotonic() + SECONDS_BETWEEN_EDITS
