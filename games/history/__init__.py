"""The list of a player's games."""
