"""Guesses at inputs near a valid one, knowing nothing of the format. A validator must vouch."""
