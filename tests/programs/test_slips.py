"""A schema does what each of its slips would do alone, and with none, what the program does."""

import pytest

from pipeline.execution.launching.sandbox import choose_isolation
from pipeline.execution.machine import Machine
from pipeline.model.facts import Limits
from pipeline.programs.languages import load_languages
from pipeline.programs.slips.schema import STALLED, read_report, schema_of, told
from pipeline.programs.source import one_file
from tests.needs import needs

LIMITS = Limits(5, 20, 256, 1)
IN_C = """\
#include <stdio.h>
const long long INF = 1e18;
int seen[100];
int main(void) {
    long long n, product = 1, best = INF;
    scanf("%lld", &n);
    seen[0] = 0;
    while (n > 0) {
        product = product * 70000 % 1000000007;
        best -= n;
        n--;
    }
    printf("%lld %lld\\n", product, best);
    return 0;
}
"""
IN_PYTHON = """\
n = int(input())
product, seen = 1, [0] * n
best = 0
while n > 0:
    product = product * 70000 % 1000000007
    best -= n
    n -= 1
print(product, best, [i for i in range(len(seen)) if 0 < i < 2])
"""
AWKWARD = """\
#include <array>
#include <iostream>
#include <string>
#include <vector>
#define rep(i, n) for (int i = 0; i < (n); i++)
#define int long long
using namespace std;
struct P { int x = 1 + 1; bool operator<(const P &o) const { return x < o.x; } };
constexpr int twice(int x) { return x * 2; }
signed main() {
    cin.tie(0);
    const int N = 3 + 1;
    array<int, N + 1> a{};
    int b[twice(2) + 1] = {}, n;
    cin >> n;
    string s = "a";
    vector<bool> odd(5);
    rep(i, n) { s += s + "b"; odd[i] = i % 2; }
    switch (n) { case 1 + 2: a[0] += n * 2; break; }
    auto less = [&](int x) { return max(x, 1LL) < n; };
    cout << (P() < P()) << less(2) << (s == "a") << a[0] + b[0] << (odd[1] == true) << s.size();
}
"""


@pytest.fixture(scope="module")
def machine():
    with Machine(choose_isolation("off")) as machine:
        yield machine


def source_of(language, text):
    return one_file(load_languages()[language], text)


def run(machine, schema, slip, data=b"3\n"):
    return machine.run(schema.source, schema.header(slip, 10_000) + data, LIMITS)


def changes(source):
    return {(each.kind, each.lines(source)[1]) for each in schema_of(source).slips}


def test_c_gets_each_of_the_usual_slips():
    assert changes(source_of("c", IN_C)) >= {
        ("a comparison", "while (n >= 0) {"),
        ("an off-by-one", "while (n > 1) {"),
        ("a narrower type", "product = (int)(product * 70000) % 1000000007;"),
        ("a narrower type", "int n, product = 1, best = INF;"),
        ("a shorter array", "int seen[(100) / 2];"),
        ("a missing reset", ";"),
        ("a missing modulus", "product = product * 70000;"),
        ("a smaller constant", "const long long INF = 2000000000;"),
    }


def test_python_gets_each_of_the_usual_slips():
    assert changes(source_of("python", IN_PYTHON)) >= {
        ("a comparison", "while n >= 0:"),
        ("an off-by-one", "while n > 1:"),
        ("a narrower type", "best = ((best - (n) + 2**31) % 2**32 - 2**31)"),
        ("a shorter array", "product, seen = 1, [0] * (n - 1)"),
        ("a missing reset", "pass"),
        ("a missing modulus", "product = product * 70000"),
    }


@pytest.mark.parametrize(
    ("language", "text"),
    [
        ("python", IN_PYTHON),
        pytest.param("c", IN_C, marks=needs("gcc")),
        pytest.param("cpp", AWKWARD, marks=[needs("g++"), pytest.mark.slow]),
    ],
    ids=["python", "c", "awkward C++"],
)
def test_with_no_slip_a_schema_prints_what_the_program_does(machine, language, text):
    schema = schema_of(source := source_of(language, text))
    probe, printed = read_report(run(machine, schema, None).stdout)
    assert printed == machine.run(source, b"3\n", LIMITS).stdout != b""
    assert probe.steps > 5
    by_environment = machine.run(told(schema.source, schema.header(None, 999)), b"3\n", LIMITS)
    assert (by_environment.stdout, read_report(by_environment.stderr)[0]) == (printed, probe)


@pytest.mark.slow
@pytest.mark.parametrize(
    ("language", "text"),
    [("python", IN_PYTHON), pytest.param("c", IN_C, marks=needs("gcc"))],
    ids=["python", "c"],
)
def test_each_slip_does_in_the_schema_what_it_does_alone(machine, language, text):
    schema = schema_of(source := source_of(language, text))
    probe, right = read_report(run(machine, schema, None).stdout)
    outputs = set()
    for slip in (each for each in schema.slips if each.counter and "(float)" not in str(each.new)):
        within = run(machine, schema, slip)
        if slip.counter not in probe.counts:
            assert within.stdout == right, slip
        elif within.status != STALLED:
            assert within.stdout == machine.run(slip.made_in(source), b"3\n", LIMITS).stdout, slip
        outputs.add(within.stdout)
    assert len(outputs) > 5


def test_a_slip_that_never_ends_is_stopped_by_its_steps(machine):
    schema = schema_of(source := source_of("python", IN_PYTHON))
    (endless,) = (each for each in schema.slips if each.lines(source) == ("n -= 1", "pass"))
    assert run(machine, schema, endless).status == STALLED
