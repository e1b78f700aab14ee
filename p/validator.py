assert 1 <= int(input()) <= 5
assert all(int(a) >= 1 for a in input().split())
