"""Lint checks on a story's links and code, which turn the results of `routes` and `play` into findings.

Start at `findings`, which runs them all.
"""
