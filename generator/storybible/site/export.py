"""The site as plain Markdown and assets, for generators that cannot run the plugin."""

from dataclasses import replace
from pathlib import Path

from storybible.errors import StoryBibleError
from storybible.files.text import read_text
from storybible.site.bible.json_file import FILE_NAME
from storybible.site.build import STYLESHEET, Site
from storybible.site.markup import href

SECTION = "bible"
MANIFEST = ".story-bible-export"


def export_site(site: Site, folder: Path) -> list[str]:
    """Write the files, and remove those of an earlier export: a page left behind could be a spoiler."""
    # Each page brings its stylesheet and scripts, so the other generator needs no settings from us.
    scripts = "".join(f'<script src="{href(name)}"></script>' for name in site.scripts)
    link = f'\n\n<div><link rel="stylesheet" href="{href(STYLESHEET)}">{scripts}</div>'
    styled = replace(site, pages=[replace(page, body=f"{page.body}{link}") for page in site.pages])
    files = {f"{SECTION}/{path}": text for path, text in styled.files(directory_urls=False).items()}
    files[FILE_NAME] = site.json
    manifest = folder / MANIFEST
    listed = set(read_text(manifest).splitlines()) if manifest.exists() else set()
    earlier = {path for path in listed if _is_ours(folder, path)}
    for path in files:
        if (folder / path).exists() and path not in earlier:
            raise StoryBibleError(
                "This file did not come from an export, and would be replaced by one. Nothing was written.",
                remedy="Move it, or export to another folder.",
                file=folder / path,
            )
    try:
        _write(manifest, "\n".join(sorted(earlier | files.keys())) + "\n")
        for path in sorted(earlier - files.keys()):
            _remove(folder / path)
        for path, text in files.items():
            _write(folder / path, text)
        _write(manifest, "\n".join(sorted(files)) + "\n")
        if not any((folder / name).exists() for name in ("index.md", "README.md")):
            _write(folder / "index.md", site.context.render("home.md", name="Home", section=SECTION))
    except OSError as error:
        raise StoryBibleError(
            f"The export stopped here ({error.strerror}).",
            remedy="Check that the disk has room and that you may write there, then try again.",
            file=error.filename or folder,
        ) from error
    return list(files)


def _is_ours(folder: Path, path: str) -> bool:
    return path == FILE_NAME or (folder / path).resolve().is_relative_to((folder / SECTION).resolve())


def _write(path: Path, text: str) -> None:
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(text, encoding="utf-8", newline="\n")


def _remove(path: Path) -> None:
    path.unlink(missing_ok=True)
    # A folder is named after its page, and the name alone can give something away.
    for parent in path.parents:
        if parent.name == SECTION or not parent.is_dir() or any(parent.iterdir()):
            break
        parent.rmdir()
