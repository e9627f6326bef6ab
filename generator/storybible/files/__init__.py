"""All file access.

Read through `text` (encodings) and `documents` (JSON and YAML, with line numbers in errors). Write through `guard`.
"""
