"""Searches that run wholly inside one worker: climbing, Hypothesis and shrinking."""
