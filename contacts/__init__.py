"""People: identity, consent, engagement and the lists they came from."""
