"""REST: `sequences/`, their steps and their people."""
