"""What guards readers from spoilers that are published: folds, the Read up to form, and a trimmed search index."""
