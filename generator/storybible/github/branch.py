"""Reads and pushes to a pull request's branch. It is untrusted, so it is never checked out or run."""

from base64 import b64encode
from collections.abc import Iterator
from contextlib import chdir, contextmanager
from dataclasses import replace
from pathlib import Path
from tempfile import TemporaryDirectory

from storybible.errors import StoryBibleError, shown_path
from storybible.files.git import git, unpack
from storybible.github.api import WORKFLOW_BOT
from storybible.github.workflow import Workflow
from storybible.project import Project, load_sound_project
from storybible.settings import Options, Settings, find_config, read_options

_BOT_EMAIL = f"41898282+{WORKFLOW_BOT}@users.noreply.github.com"


class RemoteBranch:
    def __init__(self, top: Path, name: str, workflow: Workflow) -> None:
        self._top, self._ref = top, f"refs/heads/{name}"
        login = b64encode(f"x-access-token:{workflow.github.token}".encode()).decode()
        # Passed in the environment, the token is neither written to disk nor visible in the process list.
        self._credentials = {
            "GIT_CONFIG_COUNT": "1",
            "GIT_CONFIG_KEY_0": f"http.{workflow.server_url}/.extraheader",
            "GIT_CONFIG_VALUE_0": f"Authorization: basic {login}",
        }

    def tip(self) -> str:
        fetch = ("fetch", "--no-tags", "--no-recurse-submodules", "origin", self._ref)
        git(self._top, *fetch, env=self._credentials)
        return git(self._top, "rev-parse", "FETCH_HEAD").decode().strip()

    @contextmanager
    def unpacked(self, commit: str, site: Path) -> Iterator[tuple[Path, Project]]:
        """Unpack a commit into a temporary working directory. `site` is mkdocs.yml's folder in the repository."""
        with TemporaryDirectory() as name:
            folder = Path(name).resolve()
            unpack(self._top, commit, [Path()], folder)
            # Marks the repository's root, which bounds the search for mkdocs.yml and anchors reported paths.
            (folder / ".git").mkdir()
            with chdir(folder):
                try:
                    yield folder, _load_within(folder, folder / site)
                except StoryBibleError as error:
                    error.file = error.file and Path(shown_path(error.file))
                    raise

    def commit(self, parent: str, path: Path, content: bytes, message: str) -> str:
        """Push a commit that changes one file. Git refuses it if the branch has moved on from `parent`."""
        with TemporaryDirectory() as folder:
            env = {"GIT_INDEX_FILE": str(Path(folder, "index")), **self._credentials}
            for role in ("AUTHOR", "COMMITTER"):
                env |= {f"GIT_{role}_NAME": WORKFLOW_BOT, f"GIT_{role}_EMAIL": _BOT_EMAIL}

            def run(*arguments: str, stdin: bytes = b"") -> str:
                return git(self._top, *arguments, stdin=stdin, env=env).decode().strip()

            blob = run("hash-object", "-w", "--no-filters", "--stdin", stdin=content)
            run("read-tree", parent)
            run("update-index", "--add", "--cacheinfo", f"100644,{blob},{path.as_posix()}")
            commit = run("commit-tree", "--no-gpg-sign", run("write-tree"), "-p", parent, "-m", message)
            run("push", "--no-verify", "origin", f"{commit}:{self._ref}")
        return commit


def _load_within(folder: Path, site: Path) -> Project:
    config = find_config(site)
    options = (config and read_options(config, within=folder)) or Options()
    settings = Settings.resolve(config.parent if config else site, options)
    settings = replace(settings, simulations=())
    _refuse_outside(folder, [*settings.story, settings.cache, settings.canon])
    cache = settings.cache.relative_to(folder)
    if cache.suffix != ".json" or any(part.startswith(".") for part in cache.parts):
        raise StoryBibleError(
            "The branch's `cache` setting does not name an ordinary .json file.",
            remedy="Correct it in mkdocs.yml.",
        )
    project = load_sound_project(settings)
    # A Twee 1 story can include files that no setting names.
    _refuse_outside(folder, [p.file for p in project.story.passages.values()] if project.story else [])
    return project


def _refuse_outside(folder: Path, paths: list[Path]) -> None:
    if not all(path.resolve().is_relative_to(folder) for path in set(paths)):
        raise StoryBibleError(
            "The branch names a file outside the repository.",
            remedy="Keep the story, the cache and the canon file inside it.",
        )
