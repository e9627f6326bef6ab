"""What only the reader edition's site has: folds over the endings, and the form for how far one has read."""
