"""Alerts: what the moderators must know, until one of them dismisses it."""
