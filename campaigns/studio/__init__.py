"""The template studio."""
