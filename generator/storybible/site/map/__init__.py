"""The story map, the endings and the story variables."""
