"""Event exports and their metrics; worlds and the energy tick."""
