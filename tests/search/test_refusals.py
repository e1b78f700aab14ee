"""A hunt where the validator has a rule that drawn inputs break."""

from pathlib import Path

import pytest

from tests.files import write_files
from tests.harness import failures

PAIRED = {
    "format.txt": "n\na[n]\nwhere\n2 <= n <= 400\n1 <= a <= n",
    "validator.py": (
        "n, *a = map(int, open(0).read().split())\n"
        "assert all(a[x - 1] == i != x for i, x in enumerate(a, 1))\n"
        "assert all(abs(x - i) < 4 for i, x in enumerate(a, 1)) and a[0] == 3"
    ),
    "brute.py": "print(int(input()) // 2)",
    "1.in": "4\n3 4 1 2\n",
}


@pytest.mark.slow
def test_a_large_valid_input_is_grown_from_a_sample(hc):
    write_files(Path("p"), PAIRED)
    Path("sol.py").write_text("print(min(int(input()), 200) // 2)")
    hc("stress ./p sol.py --seed 1 --shrink-time 0", code=1)
    assert failures()[0]["family"] == "variant"
