"""The ways through a story: its graph, counts and example routes."""
