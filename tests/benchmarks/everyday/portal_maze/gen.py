import random
import sys

random.seed(int(sys.argv[1]))
h = random.randint(2, 5)
w = random.randint(2, 5)
cells = [random.choice("....###abc") for _ in range(h * w)]
s, g = random.sample(range(h * w), 2)
cells[s] = "S"
cells[g] = "G"
print(h, w)
for i in range(h):
    print("".join(cells[i * w : (i + 1) * w]))
