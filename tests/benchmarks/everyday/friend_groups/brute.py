n, q = map(int, input().split())
group = list(range(n))
for _ in range(q):
    op, *args = input().split()
    ids = [group[int(x) - 1] for x in args]
    if op == "join":
        group = [ids[0] if g == ids[1] else g for g in group]
    elif op == "size":
        print(group.count(ids[0]))
    else:
        print(sum(group[i] != group[j] for i in range(n) for j in range(i)))
