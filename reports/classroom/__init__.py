"""Marks, and a page for each student."""
