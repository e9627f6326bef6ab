"""Beat sheets: an arc described for a writer. Start at `model.py`; `from_run.py` builds a simulation's."""
