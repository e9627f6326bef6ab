"""Harlowe: `(macro: …)` calls, and the `[hooks]` that they attach to."""
