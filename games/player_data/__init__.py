"""All that belongs to a player: moving it to an account, exporting it and deleting it."""
