"""Signed webhooks that tell other systems what has happened here."""
