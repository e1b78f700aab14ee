from pathlib import Path

import pytest

from tests.files import write_files
from tests.harness import ROOT, failures, rows, tanks_solver, verdicts
from tests.needs import needs

ROW = "5\n1 1\n1 2\n1 3\n1 4\n1 5\n"


def test_the_obvious_greedy_ends_at_two(hc):
    hc("stress corrupted_order faulty/greedy --seed 1", code=1)
    (failure,) = failures()
    assert (failure["reason"], failure["size"], failure["moves"], failure["bound"]) == (
        "over_bound",
        2,
        5,
        4,
    )


def test_it_ends_at_two_also_when_first_seen_at_twenty(hc):
    hc("stress corrupted_order faulty/greedy --size 20 --seed 1", code=1)
    (failure,) = failures()
    assert (failure["folder"] / "original.txt").read_text().startswith("20\n")
    assert failure["input"] == "2\n2 3\n4 1\n"
    assert failure["shrinking"].startswith("shrunk from size 20 to 2")


def test_a_collision_in_the_users_own_input_ends_at_five_tanks_and_the_first_move(hc):
    Path("big.in").write_text(hc("gen tanks uniform --size 185").out)
    said = hc("stress tanks faulty/collides --input big.in", code=1).out
    (failure,) = failures()
    assert (failure["reason"], failure["size"], failure["move"], failure["original_size"]) == (
        "illegal_move",
        5,
        1,
        185,
    )
    assert (
        hc(
            "check tanks",
            failure["folder"] / "input.txt",
            failure["folder"] / "output.txt",
            "--json",
            code=1,
        ).json["message"]
        == failure["message"]
    )
    shown = hc("show").out
    assert shown.partition("\ntriage:")[0] in said
    assert "Before move 1" in shown
    assert f"replay: hardcase replay {failure['id']}" in shown
    assert all(f"  {line}\n" in shown for line in failure["input"].splitlines())


@needs("g++")
@pytest.mark.slow
def test_a_sixteen_bit_value_shrinks_to_the_smallest_size_that_shows_it(hc):
    hc(
        "stress corrupted_order faulty/short_values --size 400 --cases 1 --shrink-time 5s",
        code=1,
    )
    (failure,) = failures()
    assert failure["size"] == 182  # 181 × 181 is the last square that a short holds.


@pytest.mark.slow
def test_a_candidate_that_fails_in_another_way_is_not_taken(hc):
    Path("a.py").write_text(tanks_solver("assert n >= 9\nmoves.pop()"))
    hc("stress tanks a.py --size 30 --cases 1 --family uniform --shrink-time 4s", code=1)
    assert [(each["reason"], each["size"]) for each in failures()] == [("unsolved", 9)]


def test_it_says_when_its_time_ran_out(hc):
    Path("a.py").write_text(tanks_solver("time.sleep(0.1)\nassert n < 60"))
    assert (
        "the 0.3 s ran out"
        in hc("stress tanks a.py --size 90 --cases 1 --shrink-time 0.3", code=1).out
    )


def test_a_failure_that_does_not_repeat_is_flaky_and_still_a_find(hc):
    mark = str(Path("mark").absolute())
    write_files(
        Path(),
        {
            "a.in": ROW,
            "a.py": tanks_solver(
                f"open({mark!r}, 'ab').write(b'x')\nassert os.path.getsize({mark!r}) > 1"
            ),
        },
    )
    assert "flaky" in hc("stress tanks a.py --input a.in --sandbox off", code=1).out
    assert failures()[0]["doubt"] == "flaky"


@pytest.mark.slow
def test_a_timeout_is_shrunk_only_while_it_is_clearly_over(hc):
    spin = "while time.process_time() < (60 if n > 7 else 0.22 if n > 5 else 0): pass"
    Path("a.py").write_text(tanks_solver(spin))
    hc(
        "stress tanks a.py --size 9 --cases 1 --family uniform --time-limit 200ms --shrink-time 7s",
        code=1,
    )
    assert [(each["verdict"], each["size"]) for each in failures()] == [("TLE", 8)]


@needs("gcc")
def test_the_sanitizers_point_at_the_line(hc):
    code = """#include <stdio.h>
        int a[4];
        int main() {
            int n; scanf("%d", &n);
            a[n] = 1;
            printf("%d", a[n] - 1);
        }"""
    write_files(Path(), {"a.c": code, "a.in": ROW})
    said = hc("stress tanks a.c --input a.in", code=1).out
    assert "a.c:5" in failures()[0]["sanitizer"]
    assert "a[n] = 1;" in said


def test_a_common_slip_gets_a_hint(hc):
    Path("a.py").write_text(tanks_solver("moves = [f'{int(m[:-2]) - 1}{m[-2:]}' for m in moves]"))
    hc("stress tanks a.py --cases 1 --size 9 --shrink-time 0.1s", code=1)
    assert "from 1" in failures()[0]["hint"]


@pytest.mark.slow
def test_a_failure_replays_on_the_stored_source_and_on_a_mended_one(hc):
    Path("a.py").write_text((ROOT / "solvers/tanks/faulty/collides.py").read_text())
    hc("stress tanks a.py --size 9 --shrink-time 0.3s", code=1)
    (failure,) = failures()
    Path("a.py").write_text(tanks_solver())
    assert hc("replay", failure["id"][:6], "--json", code=1).json["message"] == failure["message"]
    assert hc("replay", failure["folder"], "--original", "--json", code=1).json["size"] == 9
    assert hc("replay", failure["id"], "a.py", "--json").json["verdict"] == "AC"
    assert "no failure" in hc("replay nonsense", code=2).err

    hc("export tanks saved")
    hc("grade tanks a.py faulty/collides --tests saved")
    assert verdicts() == {"a.py": {"AC"}, "faulty/collides": {"WA"}}
    assert {row["case"] for row in rows()} == {failure["id"]}


def test_two_crashes_of_one_kind_stay_apart_and_keep_their_own_line(hc):
    Path("a.py").write_text(tanks_solver("if n > 8: moves[10**6]\nif n < 7: tanks[10**6]"))
    hc("stress tanks a.py --keep-going --cases 20 --size 5..12 --shrink-time 1s", code=1)
    found = {each["size"]: each["message"] for each in failures()}
    assert "moves[" in found[9]
    assert "tanks[" in found[5]


@pytest.mark.slow
def test_a_bug_that_needs_its_size_is_still_simplified(hc):
    Path("a.py").write_text("print(0 if input() == '1000' else 1 / 0)")
    hc("stress color_tubes a.py --cases 1 --family uniform --size 1000 --shrink-time 5s", code=1)
    tubes = [line.split() for line in failures()[0]["input"].splitlines()[1:]]
    assert len(tubes) == 1001
    assert sum(len(set(tube)) > 1 for tube in tubes) < 10


def test_an_input_that_passes_is_said_to_leave_nothing_to_shrink(hc):
    Path("a.in").write_text(ROW)
    assert "nothing to shrink" in hc("stress tanks reference --input a.in").out


@pytest.mark.slow
def test_a_failure_that_an_earlier_run_has_shrunk_is_not_shrunk_again(hc):
    hc("stress tanks faulty/collides --size 6", code=1)
    (first,) = failures()
    hc("stress tanks faulty/collides", code=1)
    assert [(each["id"], each["shrinking"]) for each in failures()] == [
        (first["id"], "shrunk by an earlier run")
    ]
