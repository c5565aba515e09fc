"""The forms of a campaign's three steps: its audience, its message, and its launch."""
