"""A problem made of programs, and such programs as parts of any other problem."""
