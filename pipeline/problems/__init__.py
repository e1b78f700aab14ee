"""The rules: one module a problem, one adapter an outside format."""
