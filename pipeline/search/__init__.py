"""The hunt and its strategies, and shrinking."""
