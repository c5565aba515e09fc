"""The sample shop of `wellsent demo`. Everybody in it is made up."""
