"""The wiki card game (docs/reference/card-rules.md). Pure: its only chance comes from a seed."""
