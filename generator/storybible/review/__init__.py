"""All findings gathered, what has changed, and the report."""
