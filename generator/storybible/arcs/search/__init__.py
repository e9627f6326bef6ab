"""Choosing the events of a run that make a character's best story."""
