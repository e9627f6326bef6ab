"""The pages of entities, facts, passages and findings, and story-bible.json.

Each module with an `outputs` function lists one group of pages; the others are parts of those pages.
"""
