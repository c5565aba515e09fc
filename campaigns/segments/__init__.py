"""Saved descriptions of people, as trees of conditions that compile to SQL."""
