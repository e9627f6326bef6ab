"""The dialect-neutral machinery that scans one passage.

Start at `scanner`: a `PassageScanner` passes each token to its `Dialect`'s handler, and handlers write to a
`PassageBuilder`, which produces a `ScannedPassage`. Every `at` is an offset into the passage's source.
"""
