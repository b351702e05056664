"""Triggers outside a duel: using one, the clock, publishing, and what the room is told."""
