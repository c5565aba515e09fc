"""The Django database engine for a PostgreSQL that is not ours to configure, across a network."""
