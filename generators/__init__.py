"""How inputs are made, mutated and reduced. Runs no program. Internal."""
