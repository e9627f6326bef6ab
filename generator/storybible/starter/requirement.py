"""The requirement from which GitHub installs this plugin: its URL, or else a wheel in the author's repository."""

import base64
import hashlib
import json
import os
import re
from importlib.metadata import distribution
from io import BytesIO
from pathlib import Path
from urllib.parse import urlsplit
from zipfile import ZIP_DEFLATED, ZipFile, ZipInfo

import storybible
from storybible.site.templates import BUNDLED

DISTRIBUTION = "mkdocs-story-bible"
COPY_FOLDER = ".story-bible"
COPY_PATTERN = "mkdocs_story_bible-*.whl"
HEADER = "# What GitHub installs to build the site.\n"

_NAME = re.compile(r"mkdocs[-_.]story[-_.]bible", re.I)
_COMMENT = re.compile(r"(?:^|\s)#.*")
_REMOTE = re.compile(r"(?:https?|ssh)://")
_GENERATED = re.compile(
    rf"{re.escape(HEADER)}(?:-r \S+\n)?(?:# {DISTRIBUTION} @ git\+https://github.com/OWNER/\S+|\./{COPY_FOLDER}/\S+)\n"
)
_WHEEL = "Wheel-Version: 1.0\nGenerator: storybible\nRoot-Is-Purelib: true\nTag: py3-none-any\n"


def plugin_requirement(requirements: str) -> str:
    """Return the requirement line that names this plugin, or ""."""
    lines = (_COMMENT.sub("", line).strip() for line in requirements.splitlines())
    return next(filter(_NAME.search, lines), "")


def is_installable_on_github(line: str, folder: Path, repository: Path) -> bool:
    """Tell whether GitHub could install a requirement. `pip freeze` can write a path that is only on this computer."""
    path = line.removeprefix("-e").strip()
    is_relative = "/" in path and ":" not in path and not path.startswith(("/", "~"))
    return bool(_REMOTE.search(line)) or (
        is_relative and Path(os.path.normpath(folder / path)).is_relative_to(repository)
    )


def is_unedited(requirements: str) -> bool:
    """Tell whether `init` wrote the file, with no URL in it, and nobody has edited it since."""
    return bool(_GENERATED.fullmatch(requirements))


def remote_requirement() -> str | None:
    """Return a requirement pinned to the installed version, if that came from an HTTPS URL with no credentials."""
    origin = json.loads(distribution(DISTRIBUTION).read_text("direct_url.json") or "{}")
    url = urlsplit(origin.get("url", ""))
    if url.scheme != "https" or "@" in url.netloc:
        return None
    vcs, folder = origin.get("vcs_info"), origin.get("subdirectory")
    source = f"{vcs['vcs']}+{origin['url']}@{vcs['commit_id']}" if vcs else origin["url"]
    return f"{DISTRIBUTION} @ {source}" + (f"#subdirectory={folder}" if folder else "")


def build_wheel() -> tuple[str, bytes]:
    """Build a wheel from the installed files, as the source may be gone. Return its relative path and its bytes."""
    installed = distribution(DISTRIBUTION)
    stem = COPY_PATTERN.removesuffix(".whl").replace("*", installed.version)
    files = _files_in(Path(storybible.__file__).parent, "storybible") | _files_in(
        BUNDLED, "storybible/templates"
    )
    for name in ("METADATA", "entry_points.txt", "licenses/LICENSE"):
        files[f"{stem}.dist-info/{name}"] = (installed.read_text(name) or "").encode()
    files[f"{stem}.dist-info/WHEEL"] = _WHEEL.encode()
    record = "".join(f"{name},sha256={_digest(content)},{len(content)}\n" for name, content in files.items())
    files[f"{stem}.dist-info/RECORD"] = f"{record}{stem}.dist-info/RECORD,,\n".encode()
    packed = BytesIO()
    with ZipFile(packed, "w") as wheel:
        for name, content in files.items():
            # ZipInfo's fixed default timestamp makes the wheel reproducible.
            wheel.writestr(ZipInfo(name), content, ZIP_DEFLATED)
    return f"{COPY_FOLDER}/{stem}-py3-none-any.whl", packed.getvalue()


def _files_in(folder: Path, packed_as: str) -> dict[str, bytes]:
    files = (file for file in sorted(folder.rglob("*")) if file.is_file() and "__pycache__" not in file.parts)
    return {f"{packed_as}/{file.relative_to(folder).as_posix()}": file.read_bytes() for file in files}


def _digest(content: bytes) -> str:
    return base64.urlsafe_b64encode(hashlib.sha256(content).digest()).rstrip(b"=").decode()
