"""Live preview under `mkdocs serve`. Start at `session`. A plain build imports none of this."""
