"""Runs a program on one input under gdb or pdb, outside the sandbox and its limits."""
