"""Only keeps the task paths that queued jobs hold. See `coach/tasks.py`."""
