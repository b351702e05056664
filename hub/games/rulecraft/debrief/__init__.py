"""The story of a game that has ended, and the players' poll."""
