"""World of Rulecraft as pure code: no I/O, no clock and no randomness."""
