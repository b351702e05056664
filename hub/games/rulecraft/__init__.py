"""World of Rulecraft. ``plugin.py`` lists its parts, and each folder is one feature."""
