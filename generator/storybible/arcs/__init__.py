"""Story arcs: sequences of beats that run from setup, through one turning point, to consequence.

Start at `grammar.py` (the rules), `classifier.py` (beat labels) and `score.py`. `search/` finds arcs in a
simulation, `pacing/` treats a story's routes as arcs, and `sheets/` turns either into a beat sheet.
"""
