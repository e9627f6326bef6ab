"""Continuity checks: contradictions, acts after death, backward time, misspelt names and missed introductions.

Start at `analysis`, which wires them together. `statements` is the form in which facts and sentences are compared.
"""
