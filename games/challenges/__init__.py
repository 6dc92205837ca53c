"""Inviting friends to the deal of a finished game, and comparing the results."""
