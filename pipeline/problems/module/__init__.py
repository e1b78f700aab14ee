"""A user's Python module as a problem."""
