"""A hunt validates only some of its drawn inputs, while the validator has refused none."""

from pathlib import Path

import pytest

from pipeline.execution.launching.sandbox import choose_isolation
from pipeline.execution.machine import Machine
from pipeline.model.errors import InvalidInput
from pipeline.planning.catalogue import Catalogue
from pipeline.problems.input import Input, Provenance
from pipeline.problems.parts import Rigour, Validator
from pipeline.problems.validators.spot_checks import SpotChecks
from pipeline.problems.validators.validity import Validity
from pipeline.settings.config import ConfigFile
from pipeline.settings.request import ProblemOptions
from tests.files import write_files
from tests.harness import failures
from tests.needs import needs


class Picky(Validator):
    rigour = Rigour.PROGRAM
    calls = 0

    def accept(self, input):
        self.calls += 1
        if input.data.startswith(b"bad"):
            raise InvalidInput("bad")
        return input


def calls_for(validity, count, data=b"1\n", provenance=Provenance.DRAFTED):
    before = validity.validators[0].calls
    for _ in range(count):
        validity.admit(Input(data, provenance))
    return validity.validators[0].calls - before


@pytest.fixture
def trusting():
    validity = Validity((Picky(),))
    with validity.spot_checks.allowed():
        assert calls_for(validity, 100) == 100
        yield validity


def test_one_in_eight_is_validated_after_the_first_hundred(trusting):
    assert calls_for(trusting, 80) == 10


def test_large_inputs_earn_their_own_trust(trusting):
    assert calls_for(trusting, 7, b"1" * 10**4) == calls_for(trusting, 7, b"1" * 10**5) == 4


@pytest.mark.parametrize("provenance", [Provenance.SAVED, Provenance.MADE, Provenance.EDITED])
def test_only_what_a_draft_has_drawn_is_spared(trusting, provenance):
    assert calls_for(trusting, 80, provenance=provenance) == 80


def test_outside_a_hunt_every_input_is_validated():
    assert calls_for(Validity((Picky(),)), 300) == 300


def test_a_spared_input_is_validated_when_it_matters_and_a_refusal_ends_the_trust(trusting):
    spared = trusting.admit(Input(b"bad\n", Provenance.DRAFTED))
    with pytest.raises(InvalidInput):
        trusting.confirm(spared)
    assert calls_for(trusting, 80) == 80


SLOW_ON_LARGE = """import time
n = int(input())
assert n >= 0
began = time.process_time()
while n > 100 and time.process_time() < began + 0.5: pass
assert n != 666"""


@pytest.mark.slow
def test_a_validator_that_is_slow_only_to_accept_gets_a_glance_until_it_refuses_slowly(tmp_path):
    write_files(tmp_path, {"validator.py": SLOW_ON_LARGE, "brute.py": "print(1)"})
    definition = Catalogue(ConfigFile()).load(str(tmp_path), ProblemOptions()).definition
    with Machine(choose_isolation("off")) as machine:
        validity = definition.open(machine).validity

        def admit(n):
            return validity.admit(Input(b"%d\n" % n, Provenance.EDITED))

        admit(1), admit(200)
        assert SpotChecks not in admit(300).views  # Outside a hunt, somebody may be given it.
        with validity.spot_checks.allowed():
            with pytest.raises(InvalidInput):
                admit(-1)
            assert "refuses it" in validity.late_refusal(admit(666))
            with pytest.raises(InvalidInput):
                admit(666)


@pytest.mark.slow
def test_a_rare_illegal_input_that_was_spared_fails_nobody(hc):
    statement = "## Constraints\n\n- $1 \\le N \\le 1000$\n\n## Input\n\n```\nN\n```\n"
    validator = "n = int(open(0).read())\nassert 1 <= n <= 1000 and not 700 < n < 704"
    files = {"validator.py": validator, "1.in": "1\n", "brute.py": "print(input())"}
    write_files(Path("p"), files | {"statement.md": statement})
    Path("sol.py").write_text("n = int(input())\nprint(n + (700 < n < 704))")
    hc("stress ./p sol.py --seed 1 --jobs 1 --time 6s")
    assert failures() == []


@pytest.mark.slow
@needs("gcc")
def test_it_causes_no_warning_and_is_not_the_slowest_case(hc, monkeypatch):
    monkeypatch.setattr(SpotChecks, "spare", lambda self, input: self.are_on)
    statement = "## Constraints\n\n- $1 \\le N \\le 1000$\n\n## Input\n\n```\nN\n```\n"
    validator = "n = int(open(0).read())\nassert 1 <= n <= 1000 and n % 7 != 5"
    files = {"validator.py": validator, "1.in": "1\n", "brute.py": "print(input())"}
    write_files(Path("p"), files | {"statement.md": statement})
    Path("sol.c").write_text(
        "#include <stdio.h>\n#include <time.h>\nvolatile int most = 2147483647;\n"
        'int main() { int n; scanf("%d", &n); most += n % 7 == 5;\n'
        "while (n % 70 == 5 && clock() < CLOCKS_PER_SEC * 0.3);\n"
        'printf("%d\\n", n); }'
    )
    summary = hc("stress ./p sol.c --seed 1 --jobs 1 --time 8s --time-limit 1 --json").json
    assert "undefined behaviour" not in " ".join(summary["notes"])
    assert summary["solvers"][0]["max_cpu_s"] < 0.2
