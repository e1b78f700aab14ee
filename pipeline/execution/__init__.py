"""Builds and runs one program under limits, and returns facts. Knows nothing of problems."""
