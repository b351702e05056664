"""Recorded duels: entering them by hand, listing them and putting them right."""
