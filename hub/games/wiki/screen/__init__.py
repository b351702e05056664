"""A card game's shared screen."""
