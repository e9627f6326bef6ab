"""The `storybible` command line: argument parsing and printing.

`main.py` lists the subcommands. Each is the `command` of the module of its name, whose docstring is its `--help`.
"""
