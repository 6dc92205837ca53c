"""Hints, reviews and shown wins. Web requests use what is known; only workers search."""
