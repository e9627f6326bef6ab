"""Finding a story's names with no model, joining their spellings, and finding their mentions."""
