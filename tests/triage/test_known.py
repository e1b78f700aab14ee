from pathlib import Path

import pytest

from tests.harness import failures
from tests.needs import needs
from tests.triage.halves import findings

CONFIG = """
[suites.nightly]
problems = ["./p"]
solvers = ["sol.py"]
cases = 12
fail_on = "new"
"""
DEEP = """
def count(n):
    return 1 + count(n - 1) if n else 0
print(count(int(input())))
"""
OVERFLOW = """
#include <stdio.h>
int main(void) {
    int n;
    if (scanf("%d", &n) != 1) return 1;
    volatile int product = n * FACTOR;
    (void)product;
    printf("%d\\n", n);
}
"""


def night(hc, wrong, code):
    """A run of a solver that should double a number, and prints 1 where `wrong` holds."""
    Path("sol.py").write_text(f"x = int(input()); print(1 if {wrong} else 2 * x)")
    hc("run nightly", code=code)
    return {each["known"]: each for each in failures()}


@pytest.mark.slow
def test_a_known_wrong_answer_hides_no_new_one_and_shrinking_keeps_them_apart(hc):
    Path("p/tests").mkdir(parents=True)
    Path("p/tests/zero.in").write_text("0\n")
    Path("p/gen.py").write_text("import random; print(random.randint(0, 1000))")
    Path("p/brute.py").write_text("print(2 * int(input()))")
    Path("config.toml").write_text('shrink_time = "0.5s"' + CONFIG)
    first = night(hc, "x == 0", 1)
    assert list(first) == [False]

    # Another source, whose only failure last night's has too.
    assert list(night(hc, "not x", 0)) == [True]
    assert "previous version fails this input" in findings()[0]["known"]

    found = night(hc, "x % 2 == 0", 1)
    assert (found[True]["id"], found[True]["count"]) == (first[False]["id"], 1)
    assert int(found[False]["input"]) > 0
    assert found[False]["count"] > 1
    assert hc("show --json").json["id"] == found[False]["id"]
    assert hc("show --json", found[True]["id"]).json["known"]


@needs("gcc")
@pytest.mark.slow
def test_undefined_behaviour_is_known_only_where_last_nights_source_has_it_too(hc):
    def night(factor, code):
        Path("sol.c").write_text(f"#define FACTOR {factor}\n{OVERFLOW}")
        hc("run nightly --seed 1", code=code)
        assert {each["reason"] for each in failures()} == {"undefined_behaviour"}
        return {each["known"] for each in failures()}

    Path("p").mkdir()
    Path("p/gen.py").write_text(
        "import sys; print([int(sys.argv[1]) % 9, 2000, 4000][int(sys.argv[1]) % 3])"
    )
    Path("p/brute.py").write_text(DEEP)  # It cannot answer from about 1,000 on.
    Path("config.toml").write_text(
        'shrink_time = "0"' + CONFIG.replace("sol.py", "sol.c").replace("cases = 12", 'time = "8s"')
    )
    assert night("(n > 3000 ? 2000000 : 1)", 1) == {False}
    assert night("(n <= 3000 ? 1 : 2000000)", 0) == {True}
    # The same fault in the same line, on inputs where last night's source is sound.
    assert night("(n > 3000 ? 1 : 2000000)", 1) == {False}
