"""Playing without a connection, and what becomes of the moves made meanwhile."""
