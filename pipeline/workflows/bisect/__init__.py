"""Finds the commit at which a solver began to fail, or got worse."""
