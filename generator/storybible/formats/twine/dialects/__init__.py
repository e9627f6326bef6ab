"""One `Dialect` value for each Twine story format. `detection` lists them; `plain` is the smallest."""
