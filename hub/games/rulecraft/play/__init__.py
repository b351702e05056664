"""Starting, resuming and ending a game, and its timings."""
