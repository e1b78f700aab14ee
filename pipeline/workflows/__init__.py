"""A module for each thing that users ask. Each takes plain arguments, and prints nothing."""
