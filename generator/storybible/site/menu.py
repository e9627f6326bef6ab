"""How the index pages are grouped in the menu."""

from collections.abc import Iterable

from storybible.site.outputs import Page

GROUPS = {
    "The world": ("characters", "places", "things", "relationships", "world-rules", "setting", "timeline"),
    "The story": ("passages", "map", "endings", "variables", "pacing"),
    "What could happen": ("runs", "worlds"),
    "For the author": ("review", "conflicts", "state", "set-aside", "facts"),
}
_GROUP_OF = {path: title for title, paths in GROUPS.items() for path in paths}


def group_of(path: str) -> str | None:
    return _GROUP_OF.get(path.partition("/")[0])


def in_menu_order(pages: Iterable[Page]) -> list[Page]:
    """Return the index pages: first those in no group, such as the overview."""
    order = {path: index for index, path in enumerate(_GROUP_OF)}
    return sorted((page for page in pages if page.in_nav), key=lambda page: order.get(page.path, -1))
