"""The story of a game that has ended."""
