"""Steps that follow one another for each person."""
