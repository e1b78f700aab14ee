"""The parts that turn an input or an output into something to look at."""
