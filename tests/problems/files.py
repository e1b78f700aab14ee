"""Small programs for an everyday problem, the largest subarray sum, and a way to save them."""

from textwrap import dedent

from pipeline.programs.languages import load_languages

LANGUAGES = load_languages()

SEEDED = "import random, sys\nrandom.seed(int(sys.argv[1]))\n"
GEN = SEEDED + "n = random.randint(1, 6)\nprint(n)\nprint(*random.choices(range(-9, 10), k=n))\n"
BRUTE = """
    n = int(input())
    a = list(map(int, input().split()))
    print(max(sum(a[i:j]) for i in range(n) for j in range(i + 1, n + 1)))
"""
VALIDATOR = r"""
    import re, sys
    text = sys.stdin.read()
    assert re.fullmatch(r"\d+\n-?\d+( -?\d+)*\n", text), "bad layout"
    n, *a = map(int, text.split())
    assert n == len(a), f"{n} numbers were promised"
"""


def write(folder, files):
    for name, content in files.items():
        path = folder / name
        path.parent.mkdir(parents=True, exist_ok=True)
        text = content if isinstance(content, bytes) else dedent(content).lstrip("\n").encode()
        path.write_bytes(text)
    return folder
