"""Picks a story's dialect, by its declared format or by its syntax."""

import re
from collections.abc import Sequence

from storybible.formats.twine.dialects.chapbook import CHAPBOOK
from storybible.formats.twine.dialects.harlowe.dialect import HARLOWE
from storybible.formats.twine.dialects.plain import PLAIN
from storybible.formats.twine.dialects.snowman import SNOWMAN
from storybible.formats.twine.dialects.sugarcube.dialect import SUGARCUBE
from storybible.formats.twine.scan.scanner import Dialect

DIALECTS = (HARLOWE, SUGARCUBE, CHAPBOOK, SNOWMAN)

_BY_NAME = {dialect.name: dialect for dialect in DIALECTS}
_BY_NAME |= dict.fromkeys(("sugarcane", "jonah", "responsive"), SUGARCUBE)  # Twine 1's formats.


def named_dialect(format: str | None) -> Dialect | None:
    return _BY_NAME.get(re.findall(r"^[a-z]*", (format or "").strip().lower())[0])


def guess_dialect(texts: Sequence[str]) -> Dialect:
    """Pick the dialect whose signature the most passages match. A tie goes to the earlier, and none to `PLAIN`."""
    return max(
        (PLAIN, *DIALECTS), key=lambda d: sum(bool(d.signature and d.signature.search(t)) for t in texts)
    )
