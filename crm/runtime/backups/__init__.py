"""`wellsent backup` and `wellsent restore`: the database, the media and the keys, in one file."""
