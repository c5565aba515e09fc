"""A workspace's data as a whole: how long it is kept, taking a copy of it, and deleting it."""
