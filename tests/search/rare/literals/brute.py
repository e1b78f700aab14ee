import re

print(len(re.findall(r"0x[0-9a-f]+(?:\.[0-9a-f]+)?(?:p[-+]?\d+)?|\d+", input())))
