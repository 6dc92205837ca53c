"""Puzzles, a player's own mistakes, and the board that judges them. None of them is a game."""
