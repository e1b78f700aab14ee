"""The pieces of a package whose problem is to double a number."""

CURRENT = "problem_format_version: 2025-09\n"
DOUBLE = "print(2 * int(input()))\n"


def cases(*names):
    pairs = ((".in", "1\n"), (".ans", "2\n"))
    return {f"data/{name}{suffix}": text for name in names for suffix, text in pairs}


SMALLEST = {"problem.yaml": "", "submissions/accepted/double.py": DOUBLE} | cases("secret/1")
NO_TESTS = dict.fromkeys(cases("secret/1"))
