"""A small problem for `build` and `audit`: the sum of the values that are at least k."""

from pathlib import Path

from tests.files import write_files

FORMAT = "n k\na[n]\nwhere\n1 <= n <= 40\n-9 <= k <= 9\n-10^9 <= a <= 10^9\n"
BRUTE = """\
n, k = map(int, input().split())
print(sum(x for x in map(int, input().split()) if x >= k))
"""
MODEL = """\
n, k = map(int, input().split())
total = 0
for x in map(int, input().split()):
    if x >= k:
        total += x
print(total)
"""
MODEL_IN_C = """\
#include <stdio.h>
int a[40];
int main(void) {
    int n, k;
    long long total = 0;
    scanf("%d %d", &n, &k);
    for (int i = 0; i < n; i++) scanf("%d", a + i);
    for (int i = 0; i < n; i++)
        if (a[i] >= k) total += a[i];
    printf("%lld\\n", total);
}
"""


def write_problem(more={}):  # noqa: B006
    files = {"p/format.txt": FORMAT, "p/brute.py": BRUTE, "model.py": MODEL} | more
    write_files(Path(), {name: text for name, text in files.items() if text is not None})


def answer_to(text):
    _, k, *values = map(int, text.split())
    return sum(each for each in values if each >= k)


def inputs_in(folder):
    """Each input, by its path."""
    paths = sorted(Path(folder).rglob("*.in"))
    return {str(path.relative_to(folder)): path.read_text() for path in paths}
