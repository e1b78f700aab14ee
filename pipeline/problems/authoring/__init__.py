"""What `hardcase` exports. Users' modules depend on it: it may grow, but nothing in it may change.

It imports nothing of the engine's. `pipeline.problems.module` makes a problem's parts of it.
"""
