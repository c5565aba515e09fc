"""What contacts bought."""
