"""How a number is faring over time, and whether Meta is still reporting on it."""
