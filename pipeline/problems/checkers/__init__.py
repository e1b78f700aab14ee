"""The parts that say whether an output is right."""
