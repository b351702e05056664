"""The wiki card game. ``plugin.py`` lists its parts, and each folder is one feature."""
