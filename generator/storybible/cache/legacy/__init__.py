"""Caches that older tools wrote."""
