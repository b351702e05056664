"""Bots that play the card game, and whole games between them."""
