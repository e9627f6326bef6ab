"""The site as plain Markdown and assets, for generators that cannot run the plugin."""

import hashlib
from pathlib import Path
from typing import NamedTuple

from storybible.errors import StoryBibleError, translating_os_errors
from storybible.files.guard import NEW_FILE, FileKind, save, unchanged
from storybible.files.text import read_text
from storybible.formats.folders import EXPORT_FOLDER, EXPORT_MANIFEST
from storybible.site.bible.json_file import FILE_NAME
from storybible.site.build import STYLESHEET, Site
from storybible.site.markup import href

SECTION = EXPORT_FOLDER
SET_ASIDE = ".story-bible-replaced"

_IN_MANIFEST = FileKind("in the manifest", lambda _: True)
"""For the manifest, and for files that have been checked against it."""


class ExportResult(NamedTuple):
    """`set_aside` has copies of the replaced files, if the old manifest had no digests to detect edits by."""

    files: list[str]
    set_aside: Path | None


def export_site(site: Site, folder: Path, *, force: bool = False) -> ExportResult:
    """Write the files, and remove those of an earlier export: a page left behind could be a spoiler."""
    # Each page brings its stylesheet and scripts, so the other generator needs no settings from us.
    scripts = "".join(f'<script src="{href(name)}"></script>' for name in site.scripts)
    link = f'\n\n<div><link rel="stylesheet" href="{href(STYLESHEET)}">{scripts}</div>'
    ours = site.files(directory_urls=False, footer=link)
    files = {f"{SECTION}/{path}": write() for path, write in ours.items()} | {FILE_NAME: site.json()}
    earlier = _read_manifest(folder)
    now = {path: {_digest(text.encode())} for path, text in files.items()}
    unsure = []
    for path in (path for path in earlier | now if (folder / path).exists()):
        if path not in earlier:
            problem = (
                "This file did not come from an export, and would be replaced by one. Nothing was written."
            )
            raise StoryBibleError(problem, remedy="Move it, or export to another folder.", file=folder / path)
        if force or _digest(_read(folder / path)) in earlier[path] | now.get(path, set()):
            continue
        if earlier[path]:
            raise StoryBibleError(
                "This has been edited since it was exported, and the edit would be lost. Nothing was written.",
                remedy="Move your words to the canon file or a page of your own. Then delete it, or add --force.",
                file=folder / path,
            )
        unsure.append(path)
    with translating_os_errors("The export stopped here"):
        for path in unsure:
            content = _read(folder / path)
            save(folder / SET_ASIDE / path, content, unchanged(content))
        # List both the old and the new digests first, so that an interrupted export is not taken for an edit.
        _write_manifest(
            folder, {path: earlier.get(path, set()) | now.get(path, set()) for path in earlier | now}
        )
        for path in sorted(earlier.keys() - files.keys()):
            _remove(folder / path)
        for path, text in files.items():
            if not (folder / path).exists() or _read(folder / path) != text.encode():
                save(folder / path, text, _IN_MANIFEST)
        _write_manifest(folder, now)
        if not any((folder / name).exists() for name in ("index.md", "README.md")):
            save(folder / "index.md", site.context.render("home.md", name="Home", section=SECTION), NEW_FILE)
    return ExportResult(list(files), folder / SET_ASIDE if unsure else None)


def _read_manifest(folder: Path) -> dict[str, set[str]]:
    """Return the digests of each exported file. An old manifest lists paths alone."""
    manifest = folder / EXPORT_MANIFEST
    lines = [line.split("\t") for line in read_text(manifest).splitlines()] if manifest.exists() else []
    return {path: set(digests) for path, *digests in lines if _is_ours(folder, path)}


def _write_manifest(folder: Path, digests: dict[str, set[str]]) -> None:
    text = "".join("\t".join([path, *sorted(digests[path])]) + "\n" for path in sorted(digests))
    save(folder / EXPORT_MANIFEST, text, _IN_MANIFEST)


def _read(path: Path) -> bytes:
    remedy = "Move it out of the way, or export to another folder."
    with translating_os_errors("This cannot be opened", path, remedy):
        return path.read_bytes()


def _digest(content: bytes) -> str:
    """Ignore line endings, which git may convert."""
    return hashlib.sha256(content.replace(b"\r\n", b"\n")).hexdigest()[:16]


def _is_ours(folder: Path, path: str) -> bool:
    return path == FILE_NAME or (folder / path).resolve().is_relative_to((folder / SECTION).resolve())


def _remove(path: Path) -> None:
    path.unlink(missing_ok=True)
    # A folder is named after its page, and the name alone can give something away.
    for parent in path.parents:
        if parent.name == SECTION or not parent.is_dir() or any(parent.iterdir()):
            break
        parent.rmdir()
