"""The records that cross packages. Does no I/O."""
