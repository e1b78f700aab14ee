for _ in range(int(input())):
    s = input()
    for k in range(len(s)):
        whole = s + s[:k][::-1]
        if whole == whole[::-1]:
            print(k)
            break
