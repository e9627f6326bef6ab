"""Event exports: the logs of other simulators, and outlines written in the same format.

Start at `loader.py`, which validates a file against `model.py` and returns a `Run`. `history.py` replays its
deltas, and `metrics.py` computes what it leaves blank. Here and in `arcs/`, `at` is an index into `Run.events`.
"""
