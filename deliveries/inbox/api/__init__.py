"""REST: `conversations/` and `saved-replies/`."""
