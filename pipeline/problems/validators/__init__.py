"""The parts that say whether an input is valid."""
