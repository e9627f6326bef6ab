"""The back end that ink and Yarn share. It compiles a story to basic blocks, for `ExecutionModel.FLOW`.

A front end parses with `source_parser`, and emits prose and statements through `builder` into a `graph`. Then
`assembly.build_story` analyses that (`control_flow`, `guards`) and makes the `Story`.
"""
