"""The card game on phones."""
