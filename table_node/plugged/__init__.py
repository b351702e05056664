"""Tables that are plugged into this machine, each with a real node. The hub and a Pi share it."""
