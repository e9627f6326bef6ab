"""Reachability analysis: which passages and conditional text a reader can reach, found by running the story's code.

Start at `Play`, which drives two analyses. `fixpoint` is an abstract interpretation that over-approximates what
is reachable. `exploration` is an explicit state-space search, from which `walkthroughs` takes witnesses. Both run
one interpreter over abstract values, built up in `evaluator`, `interpreter`, `player` and `flow_player`.

A *screen* is the passage that the reader is on, with all that it includes. A *spot* is a passage or one branch of
it. The *frame* is the code around every passage: set-up, headers, footers and side panels. A fact is *sure* if it
holds in every concrete execution that an abstract one stands for; otherwise it only may hold.
"""
