"""Shrinking passes that serve every form of problem: over recorded draws, and over text."""
