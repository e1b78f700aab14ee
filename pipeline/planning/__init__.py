"""Resolves a request into problems, solvers, limits and cases, before anything runs."""
