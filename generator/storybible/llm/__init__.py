"""The Ollama client. A build never imports it."""
