"""Recognises a report that `check` has saved, so that it is never read as a chapter, nor replaced once edited."""

import hashlib
import re

from storybible.files.guard import FileKind

REPORT_HEADING = "## Story bible report"

_CHECKSUM = re.compile(rb"<!-- checksum (\w+) -->\n")


def is_report(text: str) -> bool:
    return text.startswith(f"{REPORT_HEADING}\n") or bool(_CHECKSUM.search(text[-100:].encode()))


def with_checksum(report: str) -> str:
    body = f"{report}\n"
    return f"{body}<!-- checksum {_digest(body.encode())} -->\n"


def _is_untouched(content: bytes) -> bool:
    """Earlier releases wrote no checksum, so their reports are recognised by the heading alone."""
    if found := _CHECKSUM.search(content):
        return found[1].decode() == _digest(content[: found.start()] + content[found.end() :])
    return content.startswith(f"{REPORT_HEADING}\n".encode())


def _digest(content: bytes) -> str:
    return hashlib.sha256(content).hexdigest()[:12]


REPORT = FileKind("a report as `storybible check` left it", _is_untouched)
