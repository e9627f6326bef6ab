"""The MkDocs plugin. Nothing outside this package imports MkDocs."""

from storybible.plugin.collecting import collector_paused

with collector_paused():
    from storybible.plugin.hooks import StoryBiblePlugin

__all__ = ["StoryBiblePlugin"]
