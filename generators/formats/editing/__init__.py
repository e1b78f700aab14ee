"""Changes to a valid input that keep it valid: mutation, and shrinking."""
