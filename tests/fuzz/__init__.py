"""Seeks text on which a pattern, or a reader of a solver's text, is slow: `make fuzz`."""
