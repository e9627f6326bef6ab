"""The story map, the endings and the story variables. Start at `pages.py`; `layout.py` places any graph."""
