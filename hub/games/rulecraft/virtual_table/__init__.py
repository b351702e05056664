"""Duels and check-in at the virtual table."""
