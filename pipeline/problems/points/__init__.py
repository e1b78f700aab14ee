"""Ways to count a package's points that are more than a sum over independent groups."""
