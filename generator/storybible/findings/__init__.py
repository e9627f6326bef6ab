"""What checks report: the `Finding` type, and the catalogue of its kinds."""
