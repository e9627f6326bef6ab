"""The containers that a story comes in: Twee, HTML, JSON, AllPaths and chapters."""
