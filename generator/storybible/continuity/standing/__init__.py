"""Who is alive, who has what and who knows what, along the routes."""
