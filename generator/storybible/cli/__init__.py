"""The `storybible` command."""
