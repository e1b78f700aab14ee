"""What the user can set: config.toml, flags and suites."""
