"""When things happen in the story, as against where they are told."""
