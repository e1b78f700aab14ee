"""A problem of an AtCoder Heuristic Contest, judged by the contest's own tools."""
