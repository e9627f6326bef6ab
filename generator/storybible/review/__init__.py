"""Continuity findings, and the reports that show them."""
