"""A route through a story as an arc: its tension, its beats and what an editor would say of it."""
