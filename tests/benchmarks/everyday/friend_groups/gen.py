import random
import sys

random.seed(int(sys.argv[1]))
n = random.randint(1, 8)
q = random.randint(1, 12)
print(n, q)
for _ in range(q):
    op = random.choice(["join", "size", "pairs"])
    if op == "join":
        print(op, random.randint(1, n), random.randint(1, n))
    elif op == "size":
        print(op, random.randint(1, n))
    else:
        print(op)
