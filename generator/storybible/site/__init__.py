"""The loaded project, as pages. Knows nothing of MkDocs."""
