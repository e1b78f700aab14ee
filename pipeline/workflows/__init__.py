"""A module for each thing that users ask."""
