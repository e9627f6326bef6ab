"""Removes folded text from a search index whose plugin ignores `data-search-exclude`."""

import json
from collections.abc import Mapping
from pathlib import Path

from storybible.files.text import read_text

INDEX = "search/search_index.json"


def keep_titles_alone(site_dir: Path, ours: Mapping[str, bool]) -> None:
    """Index our pages by title only. `ours` maps each URL to whether it may be found at all."""
    file = site_dir / INDEX
    if not file.is_file():
        return
    index = json.loads(read_text(file))
    index.pop("index", None)
    index["docs"] = [
        entry | {"text": ""} if ours.get(entry["location"]) else entry
        for entry in index["docs"]
        if ours.get(entry["location"]) or entry["location"].partition("#")[0] not in ours
    ]
    file.write_text(json.dumps(index), encoding="utf-8")
