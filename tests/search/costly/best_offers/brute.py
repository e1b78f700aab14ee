offers = [tuple(map(int, input().split())) for _ in range(int(input()))]
print(sum(not any(p < price and q > quality for p, q in offers) for price, quality in offers))
