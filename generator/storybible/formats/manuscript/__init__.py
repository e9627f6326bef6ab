"""Chapters in Markdown or plain text."""
