"""The plainest English statements, read by rule for authors who have no model. In doubt it says nothing."""
