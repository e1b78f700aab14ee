# A place with the pattern's hash is taken for a match.
MOD, BASE = (1 << 61) - 1, 1000003
s, t = input(), input()
wanted, prefixes = 0, [0]
for letter in t:
    wanted = (wanted * BASE + ord(letter)) % MOD
for letter in s:
    prefixes.append((prefixes[-1] * BASE + ord(letter)) % MOD)
shift, ends = pow(BASE, len(t), MOD), range(len(t), len(s) + 1)
print(sum((prefixes[end] - prefixes[end - len(t)] * shift) % MOD == wanted for end in ends))
