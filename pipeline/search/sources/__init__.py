"""A source draws, enumerates or mutates. Each has an end in the hunt, and one in a worker."""
