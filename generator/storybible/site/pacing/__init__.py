"""The pages and charts of a story's tension along its routes. Start at `pages.py`."""
