"""Plays the rest of a game with bots, with and without a draft (docs/reference/bots.md)."""
