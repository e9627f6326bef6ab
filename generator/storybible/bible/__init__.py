"""The bible: a story's entities and facts, each fact with its evidence.

`model` has the types. `assemble` is the pipeline that builds them from the story, the cache and the author's
corrections (`canon`), and most other modules are its stages.
"""
