"""The work that a model does. A build never imports it."""
