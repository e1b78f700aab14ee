"""Standalone programs from stdin to stdout, a folder for each built-in problem. Internal."""
