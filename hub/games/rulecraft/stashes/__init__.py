"""Virtual chips: each player's stash by colour, and the banker who moves them."""
