"""Tracks who is alive, who has what and who knows what, along the routes.

`changes` extracts the updates and preconditions, `tracker` propagates them, and `violations` and `fates` use that.
"""
