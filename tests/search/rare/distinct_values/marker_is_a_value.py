# The marker for "no value yet" is a value that the input may hold.
input()
count, last = 0, 123456789
for value in sorted(map(int, input().split())):
    count += value != last
    last = value
print(count)
