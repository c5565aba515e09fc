"""The embedded database: a private PostgreSQL cluster in DATA_DIR."""
