"""The MkDocs plugin. Start at `hooks`. Nothing outside this package imports MkDocs."""

from storybible.plugin.hooks import StoryBiblePlugin

__all__ = ["StoryBiblePlugin"]
