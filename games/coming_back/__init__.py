"""Quiet reasons to come back: what is waiting today, and what was good about a game."""
