"""`storybible check --judge`: asking whether two statements disagree."""
