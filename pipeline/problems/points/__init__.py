"""What a solver earns: a tree of groups, whose aggregators combine the grades of its tests."""
