"""Keeping the reader edition's folds out of a search index that takes no notice of `data-search-exclude`."""

import json
from collections.abc import Collection
from pathlib import Path

from storybible.files.text import read_text

INDEX = "search/search_index.json"


def keep_titles_alone(site_dir: Path, ours: Collection[str], searchable: Collection[str]) -> None:
    """Of our pages, given by their URLs, leave only the titles of those that may be found."""
    file = site_dir / INDEX
    if not file.is_file():
        return
    index = json.loads(read_text(file))
    index.pop("index", None)
    index["docs"] = [
        entry | {"text": ""} if entry["location"] in searchable else entry
        for entry in index["docs"]
        if entry["location"] in searchable or entry["location"].partition("#")[0] not in ours
    ]
    file.write_text(json.dumps(index), encoding="utf-8")
