"""Reading an author's files into a `Story`, whatever their format.

Start at `loader.read_story`. `discovery` offers each file of `candidates` to the formats in `registry`, and the format
that has the story reads it. To add a format, give it a package that defines a `Format` (see `format`), and list that
in `registry.FORMATS`.
"""
