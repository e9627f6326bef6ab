"""Keeping the run's one comment up to date while it works."""

import time
from contextlib import suppress

from storybible.github.api import GitHub, GitHubError
from storybible.llm.extract.run import Outcome
from storybible.wording import counted

SECONDS_BETWEEN_EDITS = 60
"""GitHub allows a workflow 1,000 requests an hour for the whole repository, and 500 that write something."""


class Progress:
    def __init__(self, github: GitHub, comment: int, heading: str) -> None:
        self._github, self._comment, self._heading = github, comment, heading
        self._next_edit = time.monotonic()

    def extracting(self, outcome: Outcome, _: object) -> None:
        done, total = len(outcome.extracted) + len(outcome.failed), len(outcome.plan.to_read)
        failures = f", and {len(outcome.failed):,} failed" if outcome.failed else ""
        self._say(f"Reading the story: {done:,} of {counted(total, 'passage')} so far{failures}.")

    def judging(self, noun: str, done: int, total: int) -> None:
        self._say(
            f"The story has been read. Looking for contradictions: {done:,} of {counted(total, noun)} so far."
        )

    def _say(self, words: str) -> None:
        if time.monotonic() < self._next_edit:
            return
        # Hours of reading must not be lost because GitHub turned one edit down.
        with suppress(GitHubError):
            self._github.edit(self._comment, f"{self._heading}\n\n{words} The result will appear here.")
        self._next_edit = time.monotonic() + SECONDS_BETWEEN_EDITS
