"""`read_cache` is memoized, so every build and command in a process shares one `Cache`."""

import small_story
from storybible.cache.parser import read_cache
from storybible.cache.store import editing, load


def test_builds_checks_and_edits_leave_the_shared_cache_unchanged(site):
    small_story.write(site, canon="spoilers: [Axe]\nreject: [holds the door]")
    path = site.root / "story-bible-cache.json"
    shared, copy = read_cache(path), load(path).cache
    assert read_cache(path) is shared
    site.run("check")
    site.build(audience="author").build(audience="reader")
    with editing(path) as cache:
        cache.passage_extractions.clear()
    assert shared == copy
    assert read_cache(path).passage_extractions == {}
