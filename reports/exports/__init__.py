"""The files that other programs read: CSV, JSON and JUnit."""
