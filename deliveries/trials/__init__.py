"""Trial waves. Blocks and reports are invisible to us, so a list is judged by what we can see, a little at a time."""
