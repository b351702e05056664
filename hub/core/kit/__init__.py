"""The kit: which tag is which. Unlike a game, it lasts from one event to the next."""
