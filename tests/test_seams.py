"""A new thing plugs in with no edit to the engine."""

import sys
import zlib
from dataclasses import replace
from pathlib import Path
from types import SimpleNamespace

import pytest

from pipeline import layouts as loaders
from pipeline.judging.protocols import PROTOCOLS
from pipeline.judging.trial import Trial
from pipeline.model.verdict import Finding, Verdict
from pipeline.problems import mutators
from pipeline.problems.builtin import Builtin, load_builtin
from pipeline.problems.input import Input
from pipeline.problems.protocols.batch import BatchProtocol
from pipeline.search.feedbacks import FEEDBACKS, Feedback
from reports.measures import MEASURES, Measure, Thresholds
from reports.statistics.comparing import compare
from tests.files import write_files
from tests.harness import failures, rows, summary
from tests.reports import samples


def test_a_new_loader_gives_a_problem(hc, monkeypatch):
    loader = SimpleNamespace(
        recognises=lambda path: path.suffix == ".board",
        load=lambda path, options, _: replace(load_builtin("tanks", options), name=path.stem),
    )
    monkeypatch.setitem(sys.modules, f"{loaders.__name__}.board", loader)
    monkeypatch.setattr(loaders, "LOADERS", ("board", *loaders.LOADERS))
    Path("mine.board").touch()
    hc("grade mine.board reference --cases 2")
    assert [(row["problem"], row["verdict"]) for row in rows()] == [("mine", "AC")] * 2


def test_a_protocol_says_how_cases_are_run(hc, monkeypatch):
    def refuse(setup, inputs):
        return (Trial(Verdict.WA, Finding("refused", setup.solver.name), each) for each in inputs)

    def with_protocol(self, machine):
        return replace(open_builtin(self, machine), protocol=BatchProtocol(name="refuse"))

    open_builtin = Builtin.open
    monkeypatch.setitem(PROTOCOLS, "refuse", refuse)
    monkeypatch.setattr(Builtin, "open", with_protocol)
    hc("grade tanks reference --cases 2", code=1)
    assert {(row["reason"], row["message"]) for row in rows()} == {("refused", "reference")}


def test_a_new_mutator_serves_any_problem(hc, monkeypatch):
    class Reverses:
        def __init__(self, problem):
            pass

        def mutate(self, parent, rng, examples):
            return Input(parent.data.strip()[::-1] + b"\n")

    files = {
        "1.in": "stressed",
        "brute.py": "print(1)",
        "sol.py": "print(+(input() != 'desserts'))",
    }
    write_files(Path(), files)
    hc("stress . sol.py")
    monkeypatch.setattr(mutators, "MUTATORS", [*mutators.MUTATORS, Reverses])
    hc("stress . sol.py --shrink-time 0", code=1)
    assert [each["input"] for each in failures()] == ["desserts\n"]


WORD = "abbabaabbaaaabababbbbaabbbabaaab"


class Progress(Feedback):
    name, search = "progress", "climbing toward progress"

    def observe(self, problem, case, trial):
        return "any", sum(map(str.__eq__, trial.input.data.decode(), WORD))


@pytest.mark.slow
def test_a_new_feedback_gets_a_climb_of_its_own(hc, request):
    """No draw or blind mutant is the one word in four billion that the solver fails on."""

    FEEDBACKS.append(Progress())
    request.addfinalizer(FEEDBACKS.pop)
    checksum = zlib.crc32(WORD.encode())  # The word itself would be tried as a constant.
    files = {
        "format.txt": "s\nwhere\ns in [ab]\nlen(s) == 32\n",
        "brute.py": "print(1)",
        "sol.py": f"import zlib\nprint(+(zlib.crc32(input().encode()) != {checksum}))",
    }
    write_files(Path(), files)
    hc("stress . sol.py --time 2m --shrink-time 0", code=1)
    assert failures()[0]["family"] == "climb"
    assert "climbing toward progress" in {each["strategy"] for each in summary()["efforts"]}


def test_a_measure_has_a_direction(monkeypatch):
    room = Measure("room", "room", "Room", "bound", 0.01, 1, higher_is_better=True)
    monkeypatch.setitem(MEASURES, "room", room)
    old, new = samples.rows("a", 9, bound=200, moves=200), samples.rows("b", 9, bound=99, moves=99)
    result = compare("tanks", "a", "b", old, new, Thresholds(gate=["room", "moves"]))
    assert result.conclusion == "Regressed: room worse; but moves better"
