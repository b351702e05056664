"""Student moderators: who they are, and the pages on which the role is given and taken away."""
