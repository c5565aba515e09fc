"""Breaks the real product mid-campaign, and compares its account with the sandbox's. See docs/faults.md."""
