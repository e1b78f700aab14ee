"""The parts that make answers."""
