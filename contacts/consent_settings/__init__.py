"""What a workspace chooses about consent: its keywords, its confirmation, and the lapse of a bare 131050."""
