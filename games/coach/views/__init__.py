"""Hints, the light, reviews and shown wins."""
