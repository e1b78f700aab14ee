"""Starts programs, confines them and carries their streams."""
