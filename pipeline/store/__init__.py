"""results.db: every run, saved as it goes. Every report is made from it alone."""
