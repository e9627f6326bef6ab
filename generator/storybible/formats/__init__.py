"""The kinds of file that a story comes in. `registry` chooses among them."""
