"""What the room is told without a patch, by a moderator or by a trigger."""
