"""Split tests: keeping the rest back, judging once, and sending them the winner."""
