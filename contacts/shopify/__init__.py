"""A Shopify shop: its webhooks, its exports and its privacy requests."""
