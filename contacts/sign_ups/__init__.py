"""Hosted sign-up forms, which a person confirms from their own WhatsApp."""
