"""The names with which a module defines a problem. They may grow, but none of them may change.

`pipeline.problems.module` makes a problem's parts of them.
"""
