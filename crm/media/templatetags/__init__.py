"""Showing stored files in pages."""
