"""Triggers outside a duel, and what players see of them: counters, the shop, rolls and effects."""
