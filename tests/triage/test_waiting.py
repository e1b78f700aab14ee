"""A suspect that waits for idle workers cannot vanish. The programs use files, unconfined."""

import os
import signal
from pathlib import Path

import pytest

from tests.harness import failures, rows, spawn, wait_until
from tests.triage.halves import DOWN, GENERATED, UP, findings, write_package

PLAN = f"{GENERATED} --sandbox off"
CLOCK = "import time; print(2 * time.time_ns() + %d)"


def noting(name, then=""):
    """The start of a program that adds its n to a file."""
    path = str(Path(name).absolute())
    return f"import os, time\nn = int(input())\nprint(n, file=open({path!r}, 'a'))\n{then}\n"


def noted(name):
    """Without the sample, which shows whether a submission is to be believed."""
    return [n for n in Path(name).read_text().split() if n != "2"]


def test_the_others_get_the_very_inputs_that_failed_if_the_generator_is_seeded_by_the_clock(hc):
    halving_up = "print(n - n // 2)"
    write_package(noting("mine") + halving_up, CLOCK % 1, a=DOWN, b=noting("b") + halving_up)
    hc(f"{PLAN} --cases 5 --keep-going", code=3)
    assert [row["doubt"] for row in rows()] == ["disputed"] * 5
    assert len(noted("b")) == 5
    assert set(noted("b")) == set(noted("mine"))


@pytest.mark.parametrize(
    ("wrong", "odd", "code", "doubt"),
    [("True", 0, 1, ""), ("held", 0, 1, "flaky"), ("True", 1, 3, "disputed")],
)
@pytest.mark.slow
def test_resume_finishes_with_a_suspect_that_was_waiting(hc, wrong, odd, code, doubt):
    gate = Path("gate").absolute()
    gate.touch()
    held = f"os.path.exists({str(gate)!r})"
    solver = noting("mine", f"held = {held}") + f"print(0 if {wrong} else n // 2)"
    other = noting("b", f"while {held}: time.sleep(0.01)") + UP.splitlines()[-1]
    write_package(solver, CLOCK % odd, a=DOWN, b=other)
    process = spawn(f"{PLAN} --cases 1")
    try:
        wait_until(lambda: Path("b").exists() or process.poll() is not None)
    finally:
        os.killpg(process.pid, signal.SIGINT)
        process.communicate(timeout=30)
    assert process.returncode == 130
    assert [(row["verdict"], row["doubt"]) for row in rows()] == [("WA", "unconfirmed")]
    (waiting,) = failures()
    assert (waiting["doubt"], [waiting["input"].strip()]) == ("unconfirmed", noted("mine")[:1])
    assert "stopped before this failure was confirmed" in hc("show").out

    gate.unlink()
    resumed = spawn("resume")  # As the run was, so that both choose the same interpreter.
    resumed.communicate(timeout=60)
    assert resumed.returncode == code
    assert [(row["verdict"], row["doubt"]) for row in rows()] == [("WA", doubt)]
    (failure,) = failures()
    assert {failure["input"].strip()} == set(noted("mine")) == set(noted("b"))
    assert "others" in findings()[0]
