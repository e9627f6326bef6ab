"""Books in Markdown, plain text or Word. `format` registers them.

`selection` tells chapter files from notes and drafts, `documents` parses a file, `chapters` splits it at its
headings, and `prose` makes the passages.
"""
