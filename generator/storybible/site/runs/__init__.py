"""The pages of simulation runs."""
