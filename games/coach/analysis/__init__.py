"""What is known of a line of play."""
