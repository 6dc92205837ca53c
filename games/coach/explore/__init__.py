"""Explore: trying moves on a replay's board, with the verdict and the chances of each."""
