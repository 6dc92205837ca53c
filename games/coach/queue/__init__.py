"""Jobs, their tasks, and the worker that runs them."""
