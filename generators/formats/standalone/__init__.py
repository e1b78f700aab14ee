"""Writes a format out as a strict validator in plain Python, which needs nothing of hardcase."""
