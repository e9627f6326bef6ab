"""Handlers for the markup that several dialects share: Markdown, HTML, `[[links]]` and input controls."""
