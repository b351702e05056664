"""The bundle that a moderator sends to whoever helps with a fault."""
