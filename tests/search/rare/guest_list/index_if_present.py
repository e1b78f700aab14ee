# A set spares it the misses, but each hit is sought from the start of the list.
import sys

n, q, *words = sys.stdin.read().split()
names, asked = words[: int(n)], words[int(n) :]
known = set(names)
print(*(names.index(each) + 1 if each in known else 0 for each in asked))
