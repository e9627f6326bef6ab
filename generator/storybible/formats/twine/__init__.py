"""Twine stories: `sources` takes the passages out of their files, and `dialects` reads each one."""
