"""The pages of names, facts, passages and findings."""
