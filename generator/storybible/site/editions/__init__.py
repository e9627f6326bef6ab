"""Filters a project for its audience, before any page is made. Start at `edition.py`.

The readers' edition takes three steps. `spoiler_filter` removes the `withheld` passages for good. `veil` sets apart
the endings and deaths, which are shown after a click. `redaction` drops sources, code and text beyond the `quota`.
`progress` then computes what is known at each point of the story, for Read up to.
"""
