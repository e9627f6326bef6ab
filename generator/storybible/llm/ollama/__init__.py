"""The Ollama client. Start at `client.py`; `replies.py` parses responses, and `errors.py` classifies failures."""
