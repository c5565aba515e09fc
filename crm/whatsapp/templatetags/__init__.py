"""Filters for the pages about numbers and templates."""
