"""Pattern rules for the plainest English statements, for authors who have no model. They favour precision."""
