"""Playing a story, to learn what its readers can and cannot reach."""
