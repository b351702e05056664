"""Refills, trades, teams, awards, and what the desk owes."""
