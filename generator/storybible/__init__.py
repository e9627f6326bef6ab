"""A story bible for branching fiction.

The public surface is the `story-bible` plugin, the `storybible` command and the files they read and write.
Every module in this package is internal.
"""

__all__: list[str] = []
