"""A player's phone: joining, and duels without a table."""
