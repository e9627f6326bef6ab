"""A thin wrapper over the git command."""

import mimetypes
import subprocess
from collections.abc import Iterable, Mapping, Sequence
from io import BytesIO
from os import environ, fsdecode
from pathlib import Path

from storybible.errors import StoryBibleError, translating_os_errors

TIMEOUT_SECONDS = 600
_REGULAR_FILE_MODE = "100"
_UNSAFE_PARTS = frozenset({"..", ".git"})
_MEDIA = ("image/", "audio/", "video/", "font/")


class GitError(StoryBibleError):
    """Git is not installed, or exited with an error."""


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


def repository_root(path: Path) -> Path | None:
    """Return the top of the repository that holds a path, spelt as the path is. The path need not exist."""
    return next((folder for folder in (path, *path.parents) if (folder / ".git").exists()), None)


def commit_named(root: Path, revision: str) -> str:
    """Return the id of the commit that a branch, a tag or any other revision names."""
    try:
        found = git(root, "rev-parse", "--verify", "--end-of-options", f"{revision}^{{commit}}")
    except GitError as error:
        git(root, "rev-parse", "--git-dir")  # Raises its own error if git or the repository is broken.
        raise GitError(
            f"Git has no commit called “{revision}” here.",
            remedy="Name a branch, a tag or a commit that `git log --all --oneline` shows."
            if head_commit(root)
            else "Commit your story first: there is nothing yet to compare it with.",
        ) from error
    return found.decode().strip()


def _committed_blobs(root: Path, commit: str, paths: Iterable[Path]) -> dict[Path, str]:
    """Return the blob id of each regular file that a commit has at or under some paths, all relative to `root`."""
    names = [path.as_posix() for path in paths]
    listing = git(root, "ls-tree", "-r", "-z", commit, "--", *names) if names else b""
    files = {}
    for entry in filter(None, listing.split(b"\0")):
        details, _, name = entry.partition(b"\t")
        mode, _, blob = details.decode().split()
        path = Path(fsdecode(name))
        # A symlink, or a crafted path such as "../x", could escape the folder that `unpack` fills.
        if mode.startswith(_REGULAR_FILE_MODE) and not path.anchor and _UNSAFE_PARTS.isdisjoint(path.parts):
            files[path] = blob
    return files


def _read_blobs(root: Path, blobs: Sequence[str]) -> list[bytes]:
    """Read many blobs with one run of git."""
    stream = BytesIO(git(root, "cat-file", "--batch", stdin="".join(f"{blob}\n" for blob in blobs).encode()))
    found = []
    for _ in blobs:
        size = stream.readline().split()[-1]
        if not size.isdigit():
            raise GitError("Git has lost a file of that commit.", remedy="Run `git fetch`, then try again.")
        found.append(stream.read(int(size) + 1)[:-1])
    return found


def unpack(root: Path, commit: str, paths: Iterable[Path], folder: Path) -> list[Path]:
    """Copy a commit's files into a folder, without symlinks or media, and without running git's filters.

    .gitignore files are skipped too, because a committed file is never ignored.
    """
    blobs = {
        folder / path: blob
        for path, blob in _committed_blobs(root, commit, paths).items()
        if not (mimetypes.guess_type(path.name)[0] or "").startswith(_MEDIA) and path.name != ".gitignore"
    }
    for path, content in zip(blobs, _read_blobs(root, list(blobs.values())), strict=True):
        with translating_os_errors(f"{path.name} could not be unpacked from git"):
            path.parent.mkdir(parents=True, exist_ok=True)
            path.write_bytes(content)
    return list(blobs)
