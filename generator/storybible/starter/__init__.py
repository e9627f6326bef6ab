"""What `storybible init` writes.

`sources` finds the story, `site_files` makes a site of it, and `workflows` publishes it on GitHub.
"""
