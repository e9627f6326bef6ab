"""Beat sheets: an arc put into words for a writer."""
