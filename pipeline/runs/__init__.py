"""A run from start to finish: its phases, its judgement and its files."""
