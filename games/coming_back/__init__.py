"""Quiet reasons to come back: what is waiting today, and what was special about a win."""
