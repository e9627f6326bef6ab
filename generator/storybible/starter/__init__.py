"""What `storybible init` writes.

Start at `setup`. `sources` finds the story, `site_files` makes a site of it, and `workflows` publishes it on GitHub.
"""
