"""The MkDocs plugin. Start at `hooks`. Nothing outside this package imports MkDocs."""

from storybible.plugin.gc_pause import gc_paused

with gc_paused():
    from storybible.plugin.hooks import StoryBiblePlugin

__all__ = ["StoryBiblePlugin"]
