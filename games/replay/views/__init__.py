"""Replays of a player's own games, of shared games and of records."""
