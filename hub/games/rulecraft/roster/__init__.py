"""Loading a class list into the game."""
