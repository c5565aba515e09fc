"""What to say, to whom and when, and the reports on it."""
