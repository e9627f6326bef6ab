"""The story model, which every format produces and every analysis consumes. Start at `model`.

`script` is the intermediate language for a story's code. `skeleton` is the prose-free view that is played and routed.
"""
