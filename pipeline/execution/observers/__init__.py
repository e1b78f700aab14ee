"""Reads what a run left behind, to say why it ended."""
