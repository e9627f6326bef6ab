"""ink, read from its source."""
