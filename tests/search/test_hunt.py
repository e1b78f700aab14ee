import sqlite3
from collections import Counter
from contextlib import closing
from pathlib import Path

import pytest

from pipeline.search.scheduler import Scheduler
from pipeline.search.sources.recipes import bands
from tests.files import write_files
from tests.harness import OUT, ROOT, failures, outcomes, rows, summary, tanks_solver, verdicts


@pytest.mark.slow
def test_a_pass_tries_every_source_and_says_how_close_it_came(hc):
    said = hc("stress tanks reference --time 15s --seed 1 --size 5..60 --verbose").out
    tried = {effort["strategy"] for effort in summary()["efforts"]}
    assert tried >= {
        "small sizes",
        "ladder of sizes",
        "largest size",
        "every tiny case",
        "Hypothesis",
        "climbing toward the objective",
    }
    assert all(strategy in said for strategy in tried)
    assert "100% of the move bound" in said
    assert "of the time limit" in said
    assert "of the memory limit" in said
    assert {int(row["size"]) for row in rows()} <= set(range(5, 61))
    assert {row["warm"] for row in rows()} == {"True", "False"}


def shares_of(arms, slices=2000):
    """`arms` has the group, the seconds of a slice and the reward of each."""
    scheduler, spent_s = Scheduler(), Counter()
    for name, (group, _, _) in arms.items():
        scheduler.add(name, group)
    for _ in range(slices):
        scheduler.begin(name := next(scheduler.in_turn()))
        scheduler.end(name, *arms[name][1:])
        spent_s[name] += arms[name][1]
    return {name: round(seconds / spent_s.total(), 2) for name, seconds in spent_s.items()}


def test_the_scheduler_shares_time_and_not_cases():
    assert shares_of({"cheap": ("a", 0.01, 1), "costly": ("b", 0.1, 1)}) == {
        "cheap": 0.5,
        "costly": 0.5,
    }


def test_the_scheduler_gives_more_to_what_yields_and_starves_nothing():
    arms = {"rich": ("a", 0.25, 1), "poor": ("b", 0.25, 0.25)}
    assert shares_of(arms) == {"rich": 0.8, "poor": 0.2}


@pytest.mark.parametrize(("seconds", "first"), [(0.25, "steady"), (0.0001, "idle")])
def test_a_slice_that_yields_nothing_costs_an_arm_its_share_unless_it_took_no_time(seconds, first):
    scheduler = Scheduler()
    for arm in "idle", "steady":
        scheduler.add(arm, arm)
    for arm, spent_s, reward in ("idle", seconds, 0.04), ("idle", 1, 1), ("steady", 1.1, 1):
        scheduler.begin(arm)
        scheduler.end(arm, spent_s, reward)
    assert next(scheduler.in_turn()) == first


@pytest.mark.parametrize(("arms", "first"), [(1, "other"), (40, 0)])
def test_one_quick_refusal_says_little_of_a_group_of_many(arms, first):
    scheduler = Scheduler()
    for arm, group in (*((each, "many") for each in range(arms)), ("other", "other")):
        scheduler.add(arm, group)
    for arm, spent_s, reward in (arms - 1, 0.02, 0.04), (arms - 1, 1, 1), ("other", 1.5, 1):
        scheduler.begin(arm)
        scheduler.end(arm, spent_s, reward)
    assert next(scheduler.in_turn()) == first


def test_a_group_of_sources_has_one_share():
    arms = {"one": ("a", 1, 1), "two": ("a", 1, 1), "alone": ("b", 1, 1)}
    assert shares_of(arms) == {"one": 0.25, "two": 0.25, "alone": 0.5}


def test_a_barren_arm_does_not_take_its_groups_share_down_with_it():
    scheduler = Scheduler()
    for arm, group in ("rich", "both"), ("barren", "both"), ("other", "other"):
        scheduler.add(arm, group)
    for arm, reward in [("rich", 3), ("barren", 0.04), ("other", 1), ("other", 1)] * 9:
        scheduler.begin(arm)
        scheduler.end(arm, 0.25, reward)
    assert next(scheduler.in_turn()) == "rich"


def test_the_bands_cover_every_size_once():
    assert [size for band in bands(range(5, 501)) for size in band] == list(range(5, 501))


@pytest.mark.slow
def test_the_corpus_is_stored_with_the_inputs_of_its_mutants(hc):
    hc("stress color_tubes simple --time 3s --seed 1 --size 5..20")
    with closing(sqlite3.connect(OUT / "results.db")) as store:
        kept = store.execute("SELECT feedback, family, input_hash FROM corpus").fetchall()
    assert {feedback for feedback, _, _ in kept} >= {"output", "objective", "CPU time"}
    mutants = {digest for _, family, digest in kept if family in ("climb", "variant")}
    assert mutants
    assert mutants <= {row["input_hash"] for row in rows()}
    best = next(row for row in rows() if row["input_hash"] in mutants)
    assert hc("input", best["input_hash"]).out.startswith(f"{best['size']}\n")


def test_climbing_alone_breaks_what_random_cases_do_not(hc):
    Path("p.py").write_text(
        """
from hardcase import Accept, Problem
problem = Problem()

@problem.check
def check(text, output):
    return Accept(moves=output.integer(), bound=37)

@problem.family(sizes=range(40, 41))
def coins(n, rng):
    return "".join(rng.choice("01") for _ in range(n)) + "\\n"

@problem.mutation
def flip(text, rng):
    at = rng.randrange(40)
    return text[:at] + rng.choice("01") + text[at + 1:]

@problem.objective
def heads(text, output):
    return output.integer()
"""
    )
    Path("count.py").write_text("print(input().count('1'))")
    hc("stress p.py count.py --seed 1 --shrink-time 0", code=1)
    assert [(each["family"], each["input"].count("1")) for each in failures()] == [("climb", 38)]


@pytest.mark.slow
def test_a_family_is_all_that_is_drawn_and_few_cases_get_a_warning(hc):
    Path("a.py").write_text(tanks_solver("time.sleep(0.1)"))
    assert (
        "warning: the time covered only" in hc("stress tanks a.py --family uniform --time 1s").out
    )
    assert {row["family"] for row in rows()} == {"uniform"}


def test_exhaustive_runs_a_size_completely_and_says_so(hc):
    assert "all 24 of size 2" in hc("stress corrupted_order reference --exhaustive --size 2").out
    made = {hc("gen corrupted_order tiny --size 2 --seed", row["seed"]).out for row in rows()}
    assert len(made) == len(rows()) == 24


@pytest.mark.slow
def test_a_fixed_plan_stops_at_its_first_failure_whatever_the_number_of_jobs(hc):
    Path("a.py").write_text(tanks_solver("assert len(moves) % 37 != 36"))
    for jobs in (1, 2):
        hc(
            "stress tanks a.py --cases 5000 --size 5..12 --shrink-time 0 --jobs",
            jobs,
            "--out",
            jobs,
            code=1,
        )
    assert outcomes("1") == outcomes("2")
    assert [row["verdict"] for row in rows("2")] == ["AC"] * (len(rows("2")) - 1) + ["RE"]
    assert [each["case"] for each in failures("2")] == [rows("2")[-1]["case"]]


@pytest.mark.slow
def test_one_solvers_failure_does_not_end_the_hunt_of_another(hc):
    hc("stress tanks faulty/collides reference --time 5s --size 5..9", code=1)
    assert [each["solver"] for each in failures()] == ["faulty/collides"]
    assert [each["outcome"] for each in summary()["solvers"]] == ["failed", "passed"]


@pytest.mark.slow
def test_keep_going_groups_many_failures_by_symptom(hc):
    Path("a.py").write_text(tanks_solver("assert n != 8\nmoves = moves[: -1 if n > 8 else None]"))
    hc(
        "stress tanks a.py --cases 90 --size 5..12 --family uniform --keep-going --shrink-time 0",
        code=1,
    )
    sizes = [int(row["size"]) for row in rows()]
    groups = {each["reason"]: (each["count"], each["size"]) for each in failures()}
    assert groups == {
        "AssertionError": (sizes.count(8), 8),
        "unsolved": (sum(n > 8 for n in sizes), 9),
    }


def test_earlier_failures_are_tried_first(hc):
    needle = hc("gen tanks uniform --size 30 --seed 77").out
    Path("needle.in").write_text(needle)
    tanks = [tuple(map(int, line.split())) for line in needle.splitlines()[1:]]
    Path("a.py").write_text(tanks_solver(f"assert tanks != {tanks}"))
    hc("stress tanks a.py --input needle.in --shrink-time 0", code=1)
    Path("b.py").write_text(Path("a.py").read_text())
    hc("stress tanks b.py --shrink-time 0", code=1)
    assert [row["family"] for row in rows()] == ["earlier"]
    assert failures()[0]["input"] == needle


@pytest.mark.slow
def test_every_earlier_failure_runs_before_any_new_case(hc):
    needles = [str(1001 * k) for k in range(1, 7)]
    errors = "KeyError, OSError, TypeError, NameError, EOFError, ValueError"
    files = {"p/format.txt": "n\nwhere\n1 <= n <= 1e6\n", "p/brute.py": "print(input())"}
    files |= {"sol.py": f"raise [{errors}][int(input()) // 1001 - 1]"}
    write_files(Path(), files | {f"given/{needle}.in": needle for needle in needles})
    hc("stress ./p sol.py --tests given --keep-going --shrink-time 0", code=1)
    Path("sol.py").write_text("print(input())")
    hc("stress ./p sol.py --time 1.5s")
    families = [row["family"] for row in rows()]
    assert families[: len(needles)] == ["earlier"] * len(needles)
    assert families.count("earlier") == len(needles) < len(families)


def test_a_failure_only_under_the_fork_accuses_nobody(hc):
    Path("a.py").write_text(
        tanks_solver("assert open('/proc/self/cmdline').read().endswith('a.py\\0')")
    )
    hc("stress tanks a.py --cases 12 --size 5 --jobs 1")
    assert {(row["verdict"], row["warm"]) for row in rows()} == {("AC", "False")}


@pytest.mark.parametrize("problem", ["color_tubes", "corrupted_order", "tanks"])
def test_each_problem_has_eight_faulty_solvers_that_declare_their_verdicts(problem):
    paths = [
        path
        for path in (ROOT / "solvers" / problem / "faulty").glob("*.*")
        if path.stem != "__init__"
    ]
    assert sum("hardcase: expect" in path.read_text() for path in paths) == len(paths) >= 8


def test_a_fault_that_only_a_fresh_process_shows_is_found_in_a_plan_too(hc):
    Path("a.py").write_text(
        tanks_solver(
            "import concurrent\nconcurrent.futures\ndef unused(): import concurrent.futures"
        )
    )
    hc("stress tanks a.py --cases 20 --size 5 --shrink-time 0", code=1)


def test_a_plan_that_the_clock_cuts_short_says_so(hc):
    said = hc("stress tanks reference --cases 1000000 --size 5 --time 300ms").out
    assert f"the time ran out with {1_000_000 - len(rows()):,} cases not run" in said


@pytest.mark.slow
def test_a_hunt_that_has_its_failure_does_not_wait_for_a_slow_case(hc):
    twist = "while n > 100: pass\nif 20 < n < 40: time.sleep(0.5); moves = []"
    Path("sol.py").write_text(tanks_solver(twist))
    hc("stress tanks sol.py --jobs 4 --time-limit 10 --shrink-time 0 --seed 1", code=1)
    assert verdicts()["sol.py"] == {"AC", "WA"}
