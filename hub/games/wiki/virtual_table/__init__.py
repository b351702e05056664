"""The card game at the virtual table."""
