"""What `storybible init` writes: the files that make a site of a story, and those that publish it."""
