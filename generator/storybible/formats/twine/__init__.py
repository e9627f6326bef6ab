"""Twine stories. Start at `compiler`, which runs these stages:

1. `sources` unpacks raw passages from Twee, HTML, JSON or AllPaths files.
2. `scan_cache` scans each passage by itself. The machinery is in `scan`; the syntax is in `dialects`, which
   draw on the shared `markup` and on `javascript`.
3. `linker`, `unknown_macros` and `program` do what needs the whole story.
"""
