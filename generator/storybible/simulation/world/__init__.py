"""Worlds: their files, their clock and map, and the energy tick. Only `simulate` imports numpy."""
