"""Opt-outs brought over from another tool. Nobody on such a list becomes a contact."""
