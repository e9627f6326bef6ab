"""Everything that calls a language model. A build never imports it."""
