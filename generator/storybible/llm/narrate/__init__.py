"""`storybible narrate`: has a model turn a beat sheet into prose. Start at `narrator.py`."""
