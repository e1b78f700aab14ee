"""What a hunt takes over from the earlier ones in its results folder."""

import shlex
import sqlite3
from collections import Counter
from contextlib import closing, suppress
from html import unescape
from pathlib import Path

import pytest

from pipeline.execution.counting.builds import CountingBuilds
from pipeline.model.counts import StillBuilding
from pipeline.search import hunt
from pipeline.store import corpus
from tests.files import write_files
from tests.harness import OUT, failures, rows, summary

TINY, SMALL, VARIANTS = "every tiny case", "small sizes", "variants"
FORMAT = "n\na[n]\nwhere\n1 <= n <= 3\n1 <= a <= 1e9\n"
READ = "input()\na = list(map(int, input().split()))\n"
RIGHT = READ + "print(max(a))\n"
PROBLEM = {"format.txt": FORMAT, "brute.py": RIGHT, "sol.py": RIGHT, "tests/1.in": "1\n5\n"}
TINY_CASES = 3 + 9 + 27
VALIDATOR = "n = int(input())\nassert len([int(x) for x in input().split(' ')]) == n > 0\n"
GENERATED = {
    "gen.py": "import random\nprint(1)\nprint(random.randrange(10 ** random.randint(1, 9)))",
    "brute.py": RIGHT,
    "sol.py": RIGHT,
    "tests/1.in": "1\n5\n",
}


@pytest.fixture
def night(hc, monkeypatch):
    """A hunt with only the named sources, the tests and the corpus. It ends after so many slices
    of those sources, and not by the clock. Gives their tasks."""
    all_sources, slice_of = hunt.sources_for, hunt.Hunt._slice_of

    def run(*names, slices=1, words=". sol.py", code=0):
        dealt = []

        def limited(self, source):
            if source.name not in names:
                return slice_of(self, source)
            task = slice_of(self, source) if len(dealt) < slices else None
            dealt.extend([task] if task else [])
            return task

        def chosen(target):
            return [each for each in all_sources(target) if each.name in names]

        monkeypatch.setattr(hunt, "sources_for", chosen)
        monkeypatch.setattr(hunt.Hunt, "_slice_of", limited)
        run.said = hc(f"stress --seed 1 {words} --jobs 1 --time 1m --shrink-time 0", code=code).out
        return dealt

    return run


@pytest.fixture
def counting_at_once(monkeypatch):
    """A hunt with no other source would end while its counting build is being made."""
    build_of = CountingBuilds.of

    def awaited(self, source):
        with suppress(StillBuilding):
            return build_of(self, source)
        self._thread.join()
        return build_of(self, source)

    monkeypatch.setattr(CountingBuilds, "of", awaited)


def query(sql):
    with closing(sqlite3.connect(OUT / "results.db")) as store, store:
        return store.execute(sql).fetchall()


def rare_inputs(hc):
    kept = query("SELECT input_hash FROM corpus WHERE feedback = 'output' AND input_hash != ''")
    return [hc("input", digest).out for (digest,) in kept]


def edit(path="sol.py"):
    Path(path).write_text(Path(path).read_text() + "\npass\n")


def tiny_names():
    return {row["case"] for row in rows() if row["case"].startswith("tiny/n")}


def from_corpus():
    return [row for row in rows() if "corpus" in row["case"]]


def covered(strategy):
    (effort,) = (each for each in summary()["efforts"] if each["strategy"] == strategy)
    return effort["note"]


@pytest.mark.slow
def test_tiny_cases_go_on_where_the_last_hunt_left_off_and_the_pass_says_so(night):
    write_files(Path(), PROBLEM)
    night(TINY)
    first = tiny_names()
    night(TINY, slices=99)
    assert 0 < len(first) == TINY_CASES - len(tiny_names())
    assert not first & tiny_names()
    assert covered(TINY).startswith(f"with {len(first)} of earlier runs, all 3 of size 1")
    assert "all 27 of size 3" in covered(TINY)
    assert not night(TINY)
    assert summary()["tried"] == len(rows()) < 10


@pytest.mark.parametrize(
    ("files", "flags"),
    [
        ({"sol.py": RIGHT + "pass"}, ""),
        ({"brute.py": RIGHT + "pass"}, ""),
        ({"format.txt": FORMAT.replace("1e9", "1e8")}, ""),
        ({}, "--compare exact"),
        ({}, "--time-limit 0.9"),
    ],
    ids=["solver", "reference", "format", "checker", "limit"],
)
@pytest.mark.slow
def test_a_change_voids_the_finished_tiny_cases(night, files, flags):
    write_files(Path(), PROBLEM)
    night(TINY)
    write_files(Path(), files)
    night(TINY, words=f". sol.py {flags}")
    assert "earlier runs" not in covered(TINY)


@pytest.mark.slow
def test_a_tiny_case_that_was_not_checked_is_not_finished(night):
    write_files(Path(), {"format.txt": FORMAT, "sol.py": RIGHT})
    night(TINY, code=None)
    night(TINY, code=None)
    assert "earlier runs" not in covered(TINY)


@pytest.mark.slow
def test_a_tiny_case_that_failed_is_not_finished(night):
    write_files(Path(), PROBLEM | {"sol.py": RIGHT + "assert len(a) != 2"})
    night(TINY, slices=99, words=". sol.py --keep-going", code=1)
    night(TINY, slices=99, words=". sol.py --keep-going", code=1)
    assert Counter(name.split("-")[0] for name in tiny_names()) == {"tiny/n2": 9}


@pytest.mark.slow
def test_a_tiny_case_that_the_reference_refused_never_counts_as_passed(night):
    write_files(Path(), PROBLEM | {"brute.py": RIGHT + "exit(43 * (a == [2]))"})
    night(TINY)
    night(TINY, slices=99)
    assert ", 2 of 3 of size 1" in covered(TINY)


def test_a_changed_solver_meets_the_corpus_first(night):
    write_files(Path(), PROBLEM)
    night(SMALL)
    edit()
    night(SMALL)
    assert rows()[0] in from_corpus()
    assert {source for (source,) in query("SELECT source FROM corpus")} == {
        query("SELECT source FROM corpora")[0][0]
    }


@pytest.mark.slow
def test_the_corpus_outlasts_prune_and_a_change_of_the_drawing(hc, night):
    write_files(Path(), PROBLEM)
    night(SMALL)
    needle = max(rare_inputs(hc), key=len)
    night()
    assert "removed 1 run" in hc("prune --keep 1").out
    Path("format.txt").write_text(FORMAT.replace("n <= 3", "n <= 4"))
    Path("sol.py").write_text(RIGHT + f"assert a != {list(map(int, needle.split()[1:]))}")
    night(code=1)
    assert [(each["family"], each["input"]) for each in failures()] == [("corpus", needle)]


@pytest.mark.slow
def test_each_solver_has_a_corpus_of_its_own(night):
    write_files(Path(), PROBLEM | {"other.py": RIGHT})
    night(SMALL)
    night(words=". other.py")
    assert not from_corpus()


def largest_value(inputs):
    return max(int(token) for each in inputs for token in each.split())


def test_what_the_format_no_longer_allows_is_dropped_and_accuses_nobody(hc, night):
    write_files(Path(), PROBLEM)
    night(SMALL)
    assert largest_value(rare_inputs(hc)) > 1000
    Path("format.txt").write_text(FORMAT.replace("1e9", "1000"))
    Path("sol.py").write_text(RIGHT + "assert max(a) <= 1000")
    night()
    assert from_corpus()
    assert largest_value(rare_inputs(hc)) <= 1000


@pytest.mark.slow
def test_a_hunt_of_one_subtask_or_size_leaves_the_rest_of_the_corpus(hc, night):
    write_files(Path(), PROBLEM | {"format.txt": FORMAT + "subtask small:\n    a <= 9\n"})
    night(SMALL)
    before = set(rare_inputs(hc))
    night(words=". sol.py --subtask small")
    night(words=". sol.py --size 1")
    assert before <= set(rare_inputs(hc))
    assert largest_value(before) > 9


@pytest.mark.parametrize("more", [{}, {"validator.py": VALIDATOR}], ids=["alone", "validator"])
@pytest.mark.slow
def test_what_a_changed_generator_drew_is_dropped(night, more):
    write_files(Path(), GENERATED | more)
    night("random draws")
    edit()
    night()
    assert from_corpus()
    edit("gen.py")
    night()
    assert not from_corpus()
    assert not query("SELECT * FROM corpus WHERE seed IS NOT NULL")


@pytest.mark.slow
def test_a_guess_stays_a_guess_and_goes_when_its_validator_does(hc, night):
    only = {"gen.py": "print(3)\nprint(500000, 7, 20)", "tests/1.in": "2\n500000 3\n"}
    write_files(Path(), GENERATED | {"validator.py": VALIDATOR} | only)
    night(VARIANTS, slices=8)
    made_up = [*map(int, max(rare_inputs(hc), key=len).split()[1:])]
    Path("sol.py").write_text(RIGHT + f"assert a != {made_up}")
    night(code=1)
    assert failures()[0]["family"] == "corpus"
    assert "hardcase guessed that this input is legal" in night.said
    Path("validator.py").unlink()
    night()
    assert not rare_inputs(hc)


COINS = """
from hardcase import Accept, Problem
problem = Problem()

@problem.check
def check(text, output):
    output.integer()
    return Accept()

@problem.family(sizes=range(999, 1000))
def coins(n, rng):
    return "0" * n + "\\n"

@problem.mutation
def flip(text, rng):
    at = rng.randrange(999)
    return text[:at] + "1" + text[at + 1:]

@problem.objective
def heads(text, output):
    return output.integer()
"""


@pytest.mark.slow
def test_a_climb_goes_on_from_its_best_step(night):
    write_files(Path(), {"p.py": COINS, "sol.py": "print(input().count('1'))"})
    best = "SELECT max(score), input_hash FROM corpus WHERE feedback = 'objective'"
    climb = "climbing toward the objective"
    night(SMALL, words="p.py sol.py")
    night(climb, slices=3, words="p.py sol.py")
    ((score, digest),) = query(best)
    tasks = night(climb, slices=3, words="p.py sol.py")
    assert list(tasks[0].files) == [digest]
    assert query(best)[0][0] > score > 0


@pytest.mark.slow
def test_the_costliest_recipes_are_ranked_first_by_the_next_hunt(night, counting_at_once):
    solver = READ + "for x in a:\n    pass\nprint(max(a))"
    write_files(Path(), PROBLEM | {"format.txt": FORMAT.replace("3", "300"), "sol.py": solver})
    (first, *_) = night("costliest kinds", slices=3)
    assert not first.work.climb.unranked
    (first,) = night("costliest kinds")
    assert first.work.climb.unranked
    edit()
    (first,) = night("costliest kinds")
    assert first.work.climb.unranked
    assert not first.work.climb.tried


def test_what_a_feedback_kept_that_no_longer_exists_is_dropped(night):
    write_files(Path(), PROBLEM)
    night("small sizes")
    with closing(sqlite3.connect(OUT / "results.db")) as store, store:
        assert store.execute(
            "UPDATE corpus SET feedback = 'gone' WHERE feedback = 'output'"
        ).rowcount
    edit()
    night()
    assert not query("SELECT niche FROM corpus WHERE feedback = 'gone'")


@pytest.mark.slow
def test_branches_are_counted_anew_after_an_edit(night, counting_at_once):
    write_files(Path(), PROBLEM)
    sources = "SELECT DISTINCT source FROM corpus WHERE feedback = 'branch'"
    night("counted", slices=2)
    before = query(sources)
    edit()
    night()
    assert before != query(sources) == query("SELECT source FROM corpora")


@pytest.mark.slow
def test_entries_that_are_never_counted_again_do_not_pile_up(night, counting_at_once, monkeypatch):
    write_files(Path(), PROBLEM)
    monkeypatch.setattr("pipeline.runs.phases.nights.Night._met_by", lambda *_: ())
    for _ in range(4):
        edit()
        night("counted", slices=2)
    outdated = "feedback = 'branch' AND source != (SELECT source FROM corpora)"
    niches = query(f"SELECT niche FROM corpus WHERE {outdated}")
    assert len(niches) == len(set(niches)) > 0


@pytest.mark.slow
def test_a_changed_solver_gets_more_of_the_night(night):
    write_files(Path(), PROBLEM | {"old.py": RIGHT + "pass"})
    night(words=". sol.py old.py")
    query("UPDATE corpora SET seconds = 21 * 900")
    edit()
    edit()
    shares = Counter(
        task.solver.name for task in night(VARIANTS, slices=9, words=". sol.py old.py")
    )
    assert shares["sol.py"] > 2 * shares["old.py"] > 0


@pytest.mark.slow
def test_short_nights_do_not_all_begin_with_the_same_kinds(night):
    write_files(Path(), PROBLEM | {"format.txt": FORMAT.replace("3", "30")})
    firsts = [night("largest size", words=f". sol.py --seed {seed}")[0] for seed in range(3)]
    assert len({task.work.cases[0].family for task in firsts}) > 1


@pytest.mark.slow
def test_a_seed_in_a_new_folder_begins_with_the_same_cases(night):
    write_files(Path(), PROBLEM)
    (first,), (second,) = (night(SMALL, words=f". sol.py --seed 7 --out {out}") for out in "ab")
    assert first.work.cases == second.work.cases


def test_a_corpus_is_bounded_and_keeps_its_slowest_input(night, monkeypatch):
    write_files(Path(), PROBLEM)
    monkeypatch.setattr(corpus, "MOST_ENTRIES", 4)
    night(SMALL)
    kept = [feedback for (feedback,) in query("SELECT feedback FROM corpus")]
    assert (len(kept), set(kept)) == (4, {"output", "slowest"})
    monkeypatch.setattr(corpus, "MOST_BYTES", 0)
    night(SMALL)
    assert len(query("SELECT DISTINCT input_hash FROM corpus WHERE input_hash != ''")) <= 1
    assert ("slowest",) in query("SELECT feedback FROM corpus")


@pytest.mark.slow
def test_the_corpus_that_was_hunted_longest_ago_gives_way(night, monkeypatch):
    write_files(Path(), PROBLEM | {"a.py": RIGHT, "b.py": RIGHT})
    monkeypatch.setattr(corpus, "MOST_CORPORA", 2)
    for solver in "sol.py", "a.py", "b.py":
        night(words=f". {solver}")
    assert sorted(query("SELECT solver FROM corpora")) == [("a.py",), ("b.py",)]
    assert len(query("SELECT DISTINCT corpus FROM corpus")) == 2


@pytest.mark.slow
def test_the_history_adds_up_the_cases_and_has_the_slowest_input_even_after_prune(hc, night):
    solver = RIGHT + "sum(range(5_000_000 * (len(a) == 30)))"
    write_files(Path(), PROBLEM | {"format.txt": FORMAT.replace("3", "30"), "sol.py": solver})
    night("largest size")
    cases = summary()["tried"]
    night(SMALL)
    assert "30" in {row["size"] for row in from_corpus()}
    cases += summary()["tried"]
    before = hc("history").out.partition("so far")[2]
    hc("prune --keep 0")
    assert hc("history").out.partition("so far")[2] == before
    words = before.splitlines()[1].split()
    assert (words[0], *words[2:4], *words[-3:]) == ("sol.py", "2", str(cases), "at", "size", "30")
    page = unescape((OUT / "index.html").read_text()).partition('id="totals"')[2]
    command = page.partition("hardcase gen")[2].partition("<")[0]
    assert hc("gen", *shlex.split(command)).out.startswith("30\n")
