"""Readings to moves, and state to lights. Pure: time is whatever the node says it is."""
