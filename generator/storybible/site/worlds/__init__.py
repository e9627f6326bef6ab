"""The pages of simulated worlds."""
