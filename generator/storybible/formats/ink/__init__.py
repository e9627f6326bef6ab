"""ink, compiled from its source. `format` registers it.

Start at `compiler`. `includes` and `parser` give the AST of `syntax`, `symbols` resolves its names, and `weave`,
`diverts` and `expressions` emit it through `formats.flows`.
"""
