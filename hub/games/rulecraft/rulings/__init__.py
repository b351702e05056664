"""A moderator's rulings on duels that are under way, at a table or by phone."""
