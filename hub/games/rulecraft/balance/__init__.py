"""How even the classes are."""
