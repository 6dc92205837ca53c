"""Replays, share links and game records."""
