"""The poll that asks the players how the game was."""
