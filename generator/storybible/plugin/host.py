"""Questions about the site that hosts the plugin: its theme and its other plugins."""

from pathlib import Path
from typing import Any

from mkdocs.config.defaults import MkDocsConfig
from mkdocs.utils import get_theme_dir

from storybible.settings import PLUGIN_NAME

MATERIAL_SEARCH = "material/search"


def other_plugins(config: MkDocsConfig) -> list[object]:
    """Return the plugins and hook modules other than ours and Material's search."""
    return [plugin for name, plugin in config.plugins.items() if name not in (PLUGIN_NAME, MATERIAL_SEARCH)]


def has_stock_theme(config: MkDocsConfig) -> bool:
    """Tell whether the theme is Material, with no template overridden by `custom_dir` or a plugin."""
    # Material's feedback form, part of `analytics`, puts each page's URL in its links.
    if config.theme.name != "material" or "analytics" in config.extra:
        return False
    return Path(config.theme.dirs[0]) == Path(get_theme_dir("material"))


def material_search(config: MkDocsConfig) -> Any:
    """Return Material's search plugin if it is enabled, or else None."""
    plugin: Any = config.plugins.get(MATERIAL_SEARCH)
    return plugin if plugin and plugin.config.enabled else None
