import re
import sys

NUMBER = "[1-9][0-9]*"

line = sys.stdin.readline()
assert re.fullmatch(f"{NUMBER} {NUMBER}\n", line)
n, capacity = map(int, line.split())
assert 1 <= n <= 100_000
assert 1 <= capacity <= 10**9

line = sys.stdin.readline()
assert re.fullmatch(f"{NUMBER}( {NUMBER})*\n", line)
weights = list(map(int, line.split()))
assert len(weights) == n
assert all(weight <= capacity for weight in weights)

assert sys.stdin.read() == ""
sys.exit(42)
