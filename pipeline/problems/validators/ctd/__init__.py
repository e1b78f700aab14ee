"""Checktestdata, the language of `.ctd` input validators. It runs in our own process."""
