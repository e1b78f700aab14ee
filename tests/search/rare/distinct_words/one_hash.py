# Words with one hash are taken to be equal.
MOD = 10**9 + 7
seen = set()
for _ in range(int(input())):
    code = 0
    for letter in input():
        code = (code * 131 + ord(letter)) % MOD
    seen.add(code)
print(len(seen))
