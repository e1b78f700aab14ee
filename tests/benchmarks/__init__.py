"""Figures, each beside its baseline from the same run. No test asserts on any of them."""
