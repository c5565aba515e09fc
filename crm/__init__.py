"""The project and its foundations. Imports none of the three apps."""
