"""How time and memory grow with a list's size. See docs/performance.md."""
