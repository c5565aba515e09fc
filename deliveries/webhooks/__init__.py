"""Meta's webhooks: verified and stored by the web server, then applied in bulk by a worker."""
