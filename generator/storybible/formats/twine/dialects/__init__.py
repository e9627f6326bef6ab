"""The story formats: telling prose from code, and finding links, conditions and variables."""
