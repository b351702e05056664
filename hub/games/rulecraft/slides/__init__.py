"""Two minutes on how to play, for the projector, drawn from the rules in force."""
