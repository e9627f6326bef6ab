"""Event exports: reading them, and working out their metrics."""
