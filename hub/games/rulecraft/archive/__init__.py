"""Past and new games, and their exports."""
