"""Everything that talks to Ollama. A build never imports it."""
