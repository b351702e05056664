"""The wiki card game (docs/wiki.md). Pure: its only chance comes from a seed."""
