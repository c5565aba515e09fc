"""A seeded simulation of what the sending rules do for a number. See docs/protection.md."""
