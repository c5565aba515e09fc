"""The reply assistant."""
