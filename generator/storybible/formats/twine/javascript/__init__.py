"""Translates JavaScript, TypeScript and TwineScript into the script language. None of it is ever run.

Start at `entry`. A `JsTranslator` walks tree-sitter's tree, and dispatches on each node's type to the handlers in
`expressions`, `calls` and `statements`. `engine_api` says what the engines' own names mean.
"""
