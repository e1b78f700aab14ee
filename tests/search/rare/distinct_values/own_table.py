# A table of its own, in which multiples of its size share one chain.
SIZE = 10007
input()
chains = [[] for _ in range(SIZE)]
for value in map(int, input().split()):
    if value not in chains[value % SIZE]:
        chains[value % SIZE].append(value)
print(sum(map(len, chains)))
