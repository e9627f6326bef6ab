"""Contradictions, misspelt names and missed introductions."""
