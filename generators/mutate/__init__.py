"""Mutants of an input whose format is unknown. Each is a guess, which a validator must check."""
