"""Choosing a language: each reader's own, and the room's for its screens and printouts."""
