"""A problem as a record of parts, and each kind of part."""
