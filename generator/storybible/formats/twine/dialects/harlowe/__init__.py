"""Harlowe: `(macro: …)` calls, and the `[hooks]` that they attach to.

`dialect` finds them in the text, `parser` reads their arguments, and `macros` says what each does. Macros that
only return a value are in `operations`.
"""
