"""What the GitHub workflows do on a pull request."""
