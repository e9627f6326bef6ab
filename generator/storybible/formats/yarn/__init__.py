"""Yarn Spinner 2 and 3. `format` registers it.

Start at `compiler`. `parser` gives the AST of `syntax`, which `dialogue` and `expressions` emit through
`formats.flows`.
"""
