"""The one engine on which triggers and sentences run (docs/reference/triggers.md)."""
