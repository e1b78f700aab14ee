"""Text, names, the cache, and one reader for a folder, a zip and a git revision."""
