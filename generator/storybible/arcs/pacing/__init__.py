"""The pacing of a story's routes: tension curves, beat sheets and editor's notes. Start at `analysis.py`."""
