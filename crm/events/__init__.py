"""The outbox and alerts."""
