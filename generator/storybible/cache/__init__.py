"""The cache file, which stores a model's extractions and verdicts so that a build needs no model.

`model` is the format. Builds read it through `parser`, and commands change it through `store`.
"""
