"""The pages of a story's tension."""
