"""The lines that keep the built site, the tools and our working files out of an author's repository."""

from pathlib import Path

from storybible.files.ignores import IGNORE_FILE
from storybible.files.text import read_bytes

_HEADER = "# The story bible's built site, tools and working files"
# “bible-tools” is the environment that the manual has authors make.
_ALWAYS = ("/.venv/", "/bible-tools/", ".*.lock", ".*.journal", "*.backup.json")
_SPECIAL = str.maketrans({mark: f"\\{mark}" for mark in "\\*?["})


def wanted_lines(folder: Path, built: str | None, requirements: str) -> list[str]:
    """`requirements` is the text of the files that GitHub installs from, which may name a copy of this project."""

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
