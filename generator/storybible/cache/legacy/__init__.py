"""Migrates the unversioned caches that older tools wrote. Start at `migration`."""
