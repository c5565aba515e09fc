"""Tags for the inbox's pages."""
