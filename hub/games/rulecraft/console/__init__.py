"""The moderators' page during play."""
