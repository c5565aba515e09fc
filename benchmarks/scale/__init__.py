"""Pages, lists and a launch in a very large workspace. See docs/performance.md."""
