"""The lines that keep the built site, the tools and our working files out of an author's repository."""

from collections.abc import Iterable, Mapping
from pathlib import Path

from storybible.files.ignores import IGNORE_FILE, Ignores
from storybible.files.text import read_bytes

_HEADER = "# The story bible's built site, tools and working files"
# “bible-tools” is the environment that the manual has authors make.
_ALWAYS = ("/.venv/", "/bible-tools/", ".*.lock", ".*.journal", "*.backup.json")
_SPECIAL = str.maketrans({mark: f"\\{mark}" for mark in "\\*?["})


def ignored_among(folder: Path, names: Iterable[str]) -> list[str]:
    """Return those of the files to be written that the author's own rules would keep out of a commit."""
    ignores = Ignores(folder)
    return [name for name in names if ignores.has_rule_for(folder / name) and not (folder / name).exists()]


def wanted_lines(folder: Path, site_dir: str, files: Mapping[str, str | bytes]) -> list[str]:
    """`files` are those to be written. A copy of this project is not ignored if their requirements name it."""
    requirements = "".join(
        text for name, text in files.items() if name.endswith(".txt") and isinstance(text, str)
    )
    # A site that is built into docs/ is published from there, so it has to be committed.
    built = (
        Path(site_dir).as_posix() if Path(site_dir).parts[:1] not in [("docs",), ("..",), ("/",)] else None
    )

    def is_tools(child: Path) -> bool:
        is_this_project = (child / "generator/storybible").is_dir()
        return (child / "pyvenv.cfg").is_file() or (is_this_project and f"./{child.name}" not in requirements)

    tools = (child.name for child in sorted(folder.iterdir()) if is_tools(child))
    return list(
        dict.fromkeys((*(f"/{name.translate(_SPECIAL)}/" for name in (built, *tools) if name), *_ALWAYS))
    )


def with_lines(folder: Path, lines: list[str]) -> bytes | None:
    """Return the folder's .gitignore with those lines that it lacks added, or None if git could not read it."""
    file = folder / IGNORE_FILE
    content = read_bytes(file) if file.exists() else b""
    if b"\0" in content:
        return None
    present = {line.strip() for line in content.splitlines()}
    missing = [line.encode() for line in lines if line.encode() not in present]
    if not missing:
        return content
    newline = b"\r\n" if b"\r\n" in content else b"\n"
    opening = [b""] * (not content.endswith(b"\n")) + [b"", _HEADER.encode()] if content else []
    return content + b"".join(line + newline for line in (*opening, *missing))
