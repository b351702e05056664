"""Checking people in as players, and mending that."""
