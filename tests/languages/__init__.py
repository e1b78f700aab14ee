"""Tries each language with its real toolchain, in the sandbox: `make languages`."""
