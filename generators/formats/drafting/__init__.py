"""Drafts a format from valid inputs, and from a validator if there is one.

The layout is the shortest that fits all the examples. Probing then adds changed examples that the
validator accepts, and the conditions are the tightest plain ones that all of those meet.
"""
