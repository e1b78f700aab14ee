"""Wrong solvers, which the hunt must expose."""
