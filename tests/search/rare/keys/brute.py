value = 0
for key in input():
    value = {"A": value + 1, "C": 0, "D": 2 * value, "P": value}[key] % 1000003
    if key == "P":
        print(value)
