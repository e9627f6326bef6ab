"""Searches a run for a character's best arcs. `best_arcs.py` maximises `objective.py` for a `Query`."""
