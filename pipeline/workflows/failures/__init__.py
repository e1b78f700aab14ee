"""What users do with a saved failure: find it, run it again, debug it, or make a test of it."""
