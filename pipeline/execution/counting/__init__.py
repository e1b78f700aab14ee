"""Counts what a solver executes, branch by branch, in a build of its own.

That build discards the solver's output, and prints this in its place, in numbers of 32 bits:
whether the solver came to its end, how many branches it reached, and each of those with its count.
"""
