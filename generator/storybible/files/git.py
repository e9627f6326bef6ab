"""Asking git about a repository."""

import subprocess
from collections.abc import Mapping
from os import environ
from pathlib import Path

from storybible.errors import StoryBibleError

TIMEOUT_SECONDS = 600


class GitError(StoryBibleError):
    """Git is missing, or refused."""


def git(folder: Path, *arguments: str, stdin: bytes = b"", env: Mapping[str, str] | None = None) -> bytes:
    """Run git with no shell, and return what it printed."""
    try:
        result = subprocess.run(
            ["git", "--literal-pathspecs", *arguments],
            cwd=folder,
            input=stdin,
            capture_output=True,
            env={**environ, "GIT_TERMINAL_PROMPT": "0", "LC_ALL": "C", **(env or {})},
            timeout=TIMEOUT_SECONDS,
            check=False,
        )
    except (OSError, subprocess.TimeoutExpired) as error:
        raise GitError(f"Git could not be run ({error}).", remedy="Check that git is installed.") from error
    if result.returncode:
        said = " ".join(result.stderr.decode(errors="replace").split()).removeprefix("fatal: ").rstrip(".")
        raise GitError(f"Git said: {said or 'no'}.", remedy="Put that right, then try again.")
    return result.stdout


def head_commit(folder: Path) -> tuple[str, str] | None:
    """Return the checked-out commit's id and ISO date, or None if there is no commit, or no git."""
    try:
        sha, date = git(folder, "log", "-1", "--no-show-signature", "--format=%H %cI").decode().split()
    except (GitError, ValueError):
        return None
    return sha, date
