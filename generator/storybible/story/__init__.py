"""Reading a story, and reasoning about its routes."""
