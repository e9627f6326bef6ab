"""Finding a cache that is not under the usual name."""

import re
from contextlib import suppress
from pathlib import Path

from storybible.cache.parser import CACHE_KEYS
from storybible.errors import StoryBibleError
from storybible.files.text import read_text
from storybible.formats.folders import files_in

_ANY_KEY = "|".join(CACHE_KEYS)
_SIGN = re.compile(rf'"(?:{_ANY_KEY})"\s*:\s*\{{')
_SPARE_COPY = re.compile(r"\.(?:backup|legacy\d*)$")


def caches_in(folder: Path) -> list[Path]:
    """Return the extraction caches under a folder, without the backups that `extract` keeps."""
    found = []
    for file in files_in(folder):
        with suppress(StoryBibleError):
            if (
                file.suffix.lower() == ".json"
                and not _SPARE_COPY.search(file.stem)
                and _SIGN.search(read_text(file))
            ):
                found.append(file)
    return found
