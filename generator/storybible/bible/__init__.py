"""Facts, the canon file, and the bible that they add up to."""
