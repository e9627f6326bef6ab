"""The file in which a model's readings are kept."""
