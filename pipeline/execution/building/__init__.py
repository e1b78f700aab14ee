"""Turns a source into something that can be started, once."""
