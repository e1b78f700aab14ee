"""Pieces of modules."""

HEAD = "from hardcase import *; problem = Problem({})\n"
LENIENT_CHECK = "@problem.check\ndef check(instance, output):\n    output.integer()\n"
DIGITS = """
problem.parse(lambda tokens: tokens.integers(tokens.integer(1, 9), 0, 9))
problem.render(lambda digits: f"{len(digits)}\\n{' '.join(map(str, digits))}")
problem.size(len)
"""
COMPARES = """
@problem.check
def check(text, output, answer):
    if output.integer() != answer.integer():
        raise Reject("another number")
"""
