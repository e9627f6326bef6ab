"""The files under `simulations`: runs, worlds, pinned arcs and saved prose. Start at `loader.py`."""
