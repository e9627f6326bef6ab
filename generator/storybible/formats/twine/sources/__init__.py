"""The files that hold Twine stories: Twee, HTML, JSON and AllPaths."""
