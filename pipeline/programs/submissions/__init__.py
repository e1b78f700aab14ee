"""Finds the solvers in a folder or a zip, and reads what they declare about themselves."""
