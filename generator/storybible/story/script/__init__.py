"""What passages do, in no one format's terms."""
