n, capacity = map(int, input().split())
crossings, room = 0, 0
for weight in map(int, input().split()):
    if weight > room:
        crossings += 1
        room = capacity
    room -= weight
print(crossings)
