"""`storybible narrate`: writing a beat sheet out as prose."""
