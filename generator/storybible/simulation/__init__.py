"""Simulated stories, of two unrelated kinds.

`events/` loads the event logs that other simulators export. `world/` is our own simulator of narrative energy.
`parser.py` parses a file before it is known which kind it holds.
"""
