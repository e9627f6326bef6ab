"""Collects every check's findings (`findings`), and formats them for the terminal, the site and pull requests."""
