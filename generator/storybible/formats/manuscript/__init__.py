"""Books in Markdown, plain text, Word or Scrivener. `format` registers them.

`selection` tells chapter files from notes and drafts, `documents` parses a file, `structure` finds its outline,
`chapters` splits it by that, and `prose` makes the passages. `notes` reads what the author keeps beside them.
"""
