# Looks through the best quality at each price, a long list only if quality rises with the price.
offers = sorted(tuple(map(int, input().split())) for _ in range(int(input())))
front, last_price, count = [0], 0, 0
for price, quality in offers:
    if quality >= max(front):
        count += 1
        if price > last_price and quality > front[-1]:
            front.append(quality)
        front[-1], last_price = quality, price
print(count)
