import random
import sys

random.seed(int(sys.argv[1]))
t = random.randint(1, 3)
print(t)
for _ in range(t):
    print("".join(random.choice("abc") for _ in range(random.randint(1, 10))))
