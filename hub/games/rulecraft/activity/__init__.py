"""The log page: who did what."""
