"""Finding, scoring and describing arcs."""
