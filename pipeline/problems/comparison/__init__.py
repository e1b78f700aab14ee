"""Compares an output with an answer, token by token."""
