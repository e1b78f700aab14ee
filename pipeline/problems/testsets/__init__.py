"""Test files: finding them, pairing them and making them."""
