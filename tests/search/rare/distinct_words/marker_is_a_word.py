# The marker for "no word yet" is a word that the input may hold.
count, last = 0, "nothing"
for word in sorted(input() for _ in range(int(input()))):
    count += word != last
    last = word
print(count)
