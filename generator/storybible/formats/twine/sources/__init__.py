"""Readers that unpack Twee, HTML, JSON and AllPaths files into a `RawStory`, without looking inside passages."""
