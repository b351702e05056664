"""The card game with tagged cards, at a table."""
