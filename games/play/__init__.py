"""The board, its commands and a game's state. No other feature writes a game's log."""
