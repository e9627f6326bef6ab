"""Faults in how a story is joined up, and in what its code does."""
