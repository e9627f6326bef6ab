"""The routes through a story: its graph, endings, route counts and example routes.

Start at `queries.Routes`, the one interface to all of it. `analysis` builds what that reads: `screen_graph` from
the links, pruned by what `play` proved, and then `route_graph`, which splits screens by state. Counting and the
dataflow analyses run on the route graph. The terms *screen*, *spot* and *frame* are defined in `play`.
"""
