"""The simulator of narrative energy behind `storybible simulate`.

`loader.py` merges YAML files (`schema.py`) into a `World`. `runner.py` steps `tick.py` through its timeline, and
returns the `WorldRun` of `export.py`. A site build imports only `export`, `clock` and `rules`, and so no numpy.
"""
