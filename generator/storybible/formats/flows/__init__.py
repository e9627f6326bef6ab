"""What ink and Yarn share: both flow from line to line, and are read into blocks."""
